// The transposition table against a plain map, through growth and eviction.
#include "search/table/table.hpp"

#include <thread>
#include <unordered_map>

#include "checks.hpp"

namespace fourfall::checks {
namespace {

// Keys of the same number differ in one word only, and each word takes its turn.
template <class Bucket>
typename Bucket::Address address_numbered(Bits64 number) {
  if constexpr (std::is_same_v<typename Bucket::Key, Bits64>) {
    return Bucket::address_of(Random(number / 2, 0).next() >> 9 << 1 | number % 2);
  } else {
    typename Bucket::Key key{};
    key.fill(Random(number / key.size(), 0).next());
    key[number % key.size()] ^= 1;
    return Bucket::address_of(key);
  }
}

// With `helped`, a second thread waits for the lease too, and so touches the new pages.
template <class Bucket>
void let_grow(Table<Bucket>& table, bool helped) {
  const auto wait = [&] {
    while (!table.try_lease()) {
    }
  };
  std::thread helper = helped ? std::thread(wait) : std::thread();
  wait();
  if (helped) helper.join();
}

// Stores `count` random entries under half as many keys, and compares. The table may forget, but
// must never hold a bound that the map does not. Returns the share of keys that it holds in full,
// or -1 after a fault.
template <class Bucket>
double share_kept(std::size_t bytes, int count, int& growths, bool helped = false) {
  Table<Bucket> table(bytes);
  std::unordered_map<Bits64, TableEntry> plain;
  Random random(6, 0);
  for (int stored = 0; stored < count; ++stored) {
    if (table.wants_to_grow()) {
      ++growths;
      let_grow(table, helped);
    }
    const Bits64 number = random.next() % static_cast<Bits64>(count / 2);
    const auto entry = TableEntry::of(random.below(256), random.below(256), 1 + random.below(31));
    table.store(address_numbered<Bucket>(number), entry);
    table.count_stores(1);
    plain[number] = plain[number].merged(entry);
    const TableEntry fresh = table.find(address_numbered<Bucket>(number));
    if (fresh.lower_code() < entry.lower_code() || fresh.upper_code() < entry.upper_code())
      return -1;
  }
  int kept = 0;
  for (Bits64 number = 0; std::cmp_less(number, count); ++number) {  // half were never stored
    const TableEntry found = table.find(address_numbered<Bucket>(number));
    const auto known = plain.find(number);
    const TableEntry truth = known == plain.end() ? TableEntry{} : known->second;
    if (found.lower_code() > truth.lower_code() || found.upper_code() > truth.upper_code())
      return -1;
    const bool whole =
        found.lower_code() == truth.lower_code() && found.upper_code() == truth.upper_code();
    kept += known != plain.end() && whole ? 1 : 0;
  }
  return kept / static_cast<double>(plain.size());
}

template <class Bucket>
bool agrees_with_a_map() {
  constexpr int kStores = 90'000 * Bucket::kEntries;
  int growths = 0;
  // A size that is no power of two, so that buckets split unevenly.
  const double roomy = share_kept<Bucket>(19'000'000, kStores, growths);
  const bool grew_twice = growths == 2;
  const bool same_with_help = share_kept<Bucket>(19'000'000, kStores, growths, true) == roomy;
  const double cramped = share_kept<Bucket>(512 << 10, kStores, growths);
  // The cramped table has room for a fifth of the keys, and keeps about half of those whole.
  return grew_twice && same_with_help && roomy > 0.9 && 0.05 < cramped && cramped < 0.25;
}

}  // namespace

int check_table() {
  return report("packed buckets", agrees_with_a_map<PackedBucket>()) +
         report("wide buckets of one word", agrees_with_a_map<WideBucket<1>>()) +
         report("wide buckets of three words", agrees_with_a_map<WideBucket<3>>());
}

}  // namespace fourfall::checks

// The search tables against plain maps, through growth and eviction.
#include "search/table/table.hpp"

#include <thread>
#include <unordered_map>

#include "checks.hpp"
#include "search/general/proof_number_table.hpp"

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

// Each store moves the growth on by one step, and at every step the table finds what it held at the
// start, what has been stored since, and nothing else.
template <class Bucket>
bool works_while_growing() {
  constexpr Bits64 kFirstKeys = 2000;  // too few to evict each other
  Table<Bucket> table(19'000'000);
  const auto entry_of = [](Bits64 number) {
    return TableEntry::of(1 + static_cast<int>(number % 250), 0, 1);
  };
  Bits64 stored = 0;
  const auto store_next = [&] {
    table.store_without_lease(address_numbered<Bucket>(stored), entry_of(stored));
    ++stored;
  };
  for (Bits64 count = 0; count < kFirstKeys; ++count) store_next();
  for (int growth = 0; growth < 2; ++growth) {
    table.count_stores(std::int64_t{1} << 30);
    const Bits64 before = stored;
    while (table.wants_to_grow() && stored < 2 * kFirstKeys) {
      store_next();
      for (Bits64 number = 0; number < 2 * stored; ++number) {
        const int code = table.find_without_lease(address_numbered<Bucket>(number)).lower_code();
        if (code != (number < stored ? entry_of(number).lower_code() : 0)) return false;
      }
    }
    if (table.wants_to_grow() || stored - before < 4) return false;
  }
  return true;
}

// The table doubles twice, a little at a time, and finds every entry at each stage of that.
bool proof_numbers_survive_growth() {
  general::ProofNumberTable table(2 << 20);
  // Bits 23 to 36 choose the first bucket. None is given more than it holds, so nothing is evicted.
  const auto hash_of = [](Bits64 number) { return Random(number, 0).next() << 39 | number << 23; };
  const auto proof_of = [](Bits64 number) { return static_cast<float>(1 + (number % 100)); };
  const auto is_kept = [&](Bits64 number) {
    const auto found = table.find(hash_of(number));
    return found && found->proof == proof_of(number);
  };
  const std::size_t first_size = table.size();
  for (Bits64 number = 0; number < first_size; ++number) {
    const std::size_t before = table.size();
    table.store(hash_of(number), {proof_of(number), 1}, 1);
    if (table.size() > before + 1024) return false;
    if (table.size() == before && number + 1 < first_size) continue;
    for (Bits64 earlier = 0; earlier <= number; ++earlier) {
      if (!is_kept(earlier)) return false;
    }
  }
  return table.size() == 4 * first_size && table.size() == table.capacity();
}

}  // namespace

int check_table() {
  return report("packed buckets", agrees_with_a_map<PackedBucket>()) +
         report("wide buckets of one word", agrees_with_a_map<WideBucket<1>>()) +
         report("wide buckets of three words", agrees_with_a_map<WideBucket<3>>()) +
         report("packed buckets while they grow", works_while_growing<PackedBucket>()) +
         report("wide buckets while they grow", works_while_growing<WideBucket<3>>()) +
         report("the growth of the proof numbers' table", proof_numbers_survive_growth());
}

}  // namespace fourfall::checks

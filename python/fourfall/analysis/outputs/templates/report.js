// Starts a report's views, and shows the one that the address names.

const data = JSON.parse(byId("data").textContent);
const views = {
  games: new GamesView(data),
  players: byId("players-view") && { show() {} },
  openings: Object.keys(data.openings).length > 0 && new OpeningsView(data),
};

function showAddress() {
  const parts = location.hash.slice(1).split("/");
  const name = Object.hasOwn(views, parts[0]) && views[parts[0]] ? parts.shift() : "games";
  for (const each of Object.keys(views)) {
    byId(`${each}-view`)?.toggleAttribute("hidden", each !== name);
  }
  markCurrent(byId("tabs"), byId(`${name}-tab`));
  views[name].show(parts);
}

for (const button of document.querySelectorAll(".player"))
  button.onclick = () => views.games.showPlayer(button.textContent);
for (const button of document.querySelectorAll("[data-theme]")) {
  const name = button.closest("tr").querySelector(".player").textContent;
  button.onclick = () => views.games.showPlayer(name, button.dataset.theme);
}
addEventListener("hashchange", showAddress);
showAddress();

// Each stop of the slider is a year in which a game is first attested. The last shows all.
const byId = id => document.getElementById(id);
const all = (selector, within = byId("map")) => [...within.querySelectorAll(selector)];
const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
const count = (number, noun) => `${number} ${noun}${number == 1 ? "" : "s"}`;
const firstYear = element => Number(element.dataset.from ?? Infinity);
const stops = [...new Set([...all("desc").map(firstYear), Infinity])].sort((a, b) => a - b);
const slider = byId("year");
let chosen, timer;

function show() {
  const year = stops[slider.value];
  const gamesOf = place => all("desc", place).filter(game => firstYear(game) <= year);
  let [games, places] = [0, 0];
  for (const place of all(".place")) {
    const here = gamesOf(place);
    place.style.display = here.length ? "" : "none";
    place.classList.toggle("chosen", place == chosen);
    place.classList.toggle("outlier", here.some(game => "outlier" in game.dataset));
    place.querySelector("circle").setAttribute("r", 2.5 + 1.5 * Math.sqrt(here.length));
    place.querySelector("title").textContent = `${place.dataset.name}: ${count(here.length, "game")}`;
    games += here.length;
    places += here.length > 0;
  }
  for (const link of all(".link")) link.style.display = firstYear(link) <= year ? "" : "none";
  const when = year == Infinity ? "At any date" : `Attested by ${year < 0 ? `${-year} BC` : year}`;
  byId("shown").textContent = `${when}: ${count(games, "game")} in ${count(places, "place")}`;
  slider.setAttribute("aria-valuetext", when);
  const list = make("ul", "");
  if (chosen) list.append(...gamesOf(chosen).map(game => make("li", game.textContent)));
  const head = chosen ? make("h3", chosen.dataset.name) : make("p", "Choose a place to list its games.");
  byId("chosen").replaceChildren(head, list);
}

function pause() {
  timer = clearInterval(timer);
  byId("play").textContent = "Play";
}

byId("play").onclick = () => {
  if (timer) return pause();
  if (slider.value == slider.max) slider.value = 0;
  byId("play").textContent = "Pause";
  show();
  timer = setInterval(() => {
    slider.value++;
    show();
    if (slider.value == slider.max) pause();
  }, Math.min(700, 20000 / stops.length));
};
slider.oninput = () => { pause(); show(); };
for (const place of all(".place")) place.onclick = place.onfocus = () => { chosen = place; show(); };
byId("time").hidden = false;
show();

// TVs of 2021 run Chromium 79, so this keeps to the JavaScript of 2017.
const root = document.documentElement;
const main = document.querySelector("main");
const away = document.getElementById("away");
const wrong = document.getElementById("wrong");

// Fitting a TV

// Ways to share the width between the heroes, the foes and the story, the most pleasing first.
const SHARES = [[16, 15, 18], [14, 22, 13], [25, 11, 13], [19, 17, 13], [10, 27, 12]];
const SCALES = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.42, 0.35];
// The least width and height of a card, in the size of its text.
const LEAST_WIDTH = { hero: 12, foe: 9.5 }, LEAST_HEIGHT = 1.8;
const MOST_PHASES = 18, MOST_CARDS_THAT_FIT = 300;

function overflows(element) {
  return element.scrollHeight > element.clientHeight;
}

// Of a long order, a TV shows the turns around the present one.
function shortenPhases() {
  const phases = Array.from(main.querySelectorAll(".phases li"));
  const now = phases.findIndex((phase) => phase.classList.contains("now"));
  const first = Math.max(0, Math.min(now - 2, phases.length - MOST_PHASES));
  phases.forEach((phase, place) => phase.classList.toggle("far", place < first || place >= first + MOST_PHASES));
  main.querySelector(".phases").dataset.more = Math.max(0, phases.length - first - MOST_PHASES);
}

// Give one side the largest text that its room allows, in as few columns as that takes. The result is the scale.
function fitSide(side) {
  const size = parseFloat(getComputedStyle(root).fontSize), cards = side.querySelectorAll(".card").length;
  const width = side.clientWidth / size, height = side.clientHeight / size;
  for (const scale of SCALES) {
    const most = Math.max(1, Math.floor(width / (LEAST_WIDTH[side.className] * scale)));
    const fewest = Math.max(1, Math.ceil((cards * LEAST_HEIGHT * scale) / height));
    side.style.setProperty("--fit", scale);
    side.style.setProperty("--columns", most);
    for (let columns = fewest; columns <= most; columns++) {
      side.style.setProperty("--columns", columns);
      if (!overflows(side)) return scale;
    }
  }
  return 0;
}

function fitSides(sides) {
  function fitWith(shares) {
    main.style.setProperty("--shares", shares.map((share) => `minmax(0, ${share}fr)`).join(" "));
    return sides.map(fitSide).reduce((product, scale) => product * (scale || 0.1), 1);
  }
  let best = null, bestScale = 0;
  // A horde fits in none of the ways, and trying each would be slow.
  const horde = main.querySelectorAll(".card").length > MOST_CARDS_THAT_FIT;
  for (const shares of horde ? SHARES.slice(-1) : SHARES) {
    const scale = fitWith(shares);
    if (scale === 1) return;
    if (scale > bestScale) [best, bestScale] = [shares, scale];
  }
  fitWith(best);
}

function fitSpoils(spoils) {
  for (const scale of [1, 0.85, 0.7, 0.6]) {
    spoils.style.setProperty("--fit", scale);
    if (!overflows(spoils)) return;
  }
}

function fit() {
  const sides = Array.from(main.querySelectorAll(".hero, .foe"));
  if (main.hidden || !sides.length) return;
  if (getComputedStyle(root).getPropertyValue("--tv")) {
    shortenPhases();
    fitSides(sides);
    fitSpoils(main.querySelector(".spoils"));
  } else {
    sides.forEach((side) => side.removeAttribute("style"));
  }
}

// A player's own hero

// The hero's key; "" for nobody, and null until they have chosen.
let chosen = null;

// A browser that blocks storage throws, and the choice then lasts as long as the page.
try {
  chosen = localStorage.getItem("hero");
} catch (blocked) {}

function choose(key) {
  chosen = key;
  showChosen();
  try {
    if (key !== null) localStorage.setItem("hero", key);
  } catch (blocked) {}
}

// A phone shows at least a few lines, and at most so many turning points that are not its own hero's.
const FEW_LINES = 3, MOST_TURNING_POINTS = 3;

// Of a long step: what befell the player's own hero, other turning points, the hero's last lines, and the step's last.
function pickNews(news) {
  if (news.length <= FEW_LINES) return news;
  const heroesIn = (line) => JSON.parse(line.dataset.heroes);
  const isOwn = (line) => heroesIn(line).includes(chosen);
  const turning = news.filter((line) => line.classList.contains("turning"));
  const ofOthers = turning.filter((line) => !isOwn(line));
  const ofFoes = ofOthers.filter((line) => !heroesIn(line).length);
  const ofParty = ofOthers.filter((line) => heroesIn(line).length);
  const picked = new Set([
    ...turning.filter(isOwn).slice(-2),
    ...ofFoes.concat(ofParty).slice(-MOST_TURNING_POINTS),
    ...news.filter(isOwn).slice(-FEW_LINES),
  ]);
  news.slice(-Math.max(1, FEW_LINES - picked.size)).forEach((line) => picked.add(line));
  return Array.from(picked);
}

function showNews() {
  const latest = main.querySelector(".latest");
  if (!latest) return;
  const news = Array.from(latest.querySelector("template").content.children);
  news[news.length - 1].classList.add("newest");
  latest.querySelector("div").innerHTML = pickNews(news).map((line) => line.outerHTML).join("");
}

function showChosen() {
  showNews();
  const mine = main.querySelector(".mine"), choice = main.querySelector(".choice");
  if (!choice) return;
  const card = Array.from(main.querySelectorAll(".hero [data-hero]")).find((own) => own.dataset.hero === chosen);
  mine.querySelector("ul").innerHTML = card ? card.outerHTML : "";
  mine.querySelector("h2 span").textContent = card ? "Your hero" : "Only watching";
  choice.hidden = Boolean(card) || chosen === "";
  mine.hidden = !choice.hidden;
}

// Staying live

// The server speaks every 3 seconds. A connection can die without an error, so silence counts as one.
const LONGEST_SILENCE = 8000;
let source, retry, lastHeard = Date.now();

function retryAfter(milliseconds) {
  clearTimeout(retry);
  retry = setTimeout(connect, milliseconds);
}

function show(state) {
  away.hidden = state !== "away";
  wrong.hidden = state !== "wrong";
  main.hidden = state === "wrong";
  fit();
}

function heard() {
  lastHeard = Date.now();
  retryAfter(LONGEST_SILENCE);
  if (!away.hidden || !wrong.hidden) show("live");
}

function lost() {
  if (away.hidden && wrong.hidden) show("away");
}

function failed() {
  // A stream that was refused does not say why, but the page's own address does.
  const refused = source.readyState === EventSource.CLOSED;
  source.close();
  lost();
  retryAfter(refused ? 5000 : 1000);
  if (refused) fetch("./").then((answer) => answer.status === 404 && show("wrong"), lost);
}

function connect() {
  if (source) source.close();
  if (Date.now() - lastHeard > LONGEST_SILENCE - 500) lost();
  source = new EventSource("events");
  source.addEventListener("alive", heard);
  source.onerror = failed;
  source.onmessage = (event) => {
    main.innerHTML = event.data;
    showChosen();
    fit();
    heard();
  };
  retryAfter(LONGEST_SILENCE);
}

main.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button) choose("pick" in button.dataset ? button.dataset.pick : null);
});
addEventListener("resize", fit);
document.addEventListener("visibilitychange", () => document.hidden || connect());
showChosen();
fit();
connect();

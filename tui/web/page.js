const root = document.documentElement;
const main = document.querySelector("main");
const away = document.getElementById("away");
const wide = matchMedia("(min-width: 800px) and (orientation: landscape)");
let source, silence;

// Nobody scrolls a TV, so there the text shrinks until everyone is on it.
function fit() {
  root.classList.toggle("crowded", main.querySelectorAll(".foe li").length > 10);
  for (let scale = 1; scale > 0.35; scale -= 0.08) {
    root.style.setProperty("--fit", scale);
    if (!wide.matches || root.scrollHeight <= innerHeight + 1) break;
  }
}

// A sleeping phone's connection can die without an error, so silence counts as one.
function retryAfter(milliseconds) {
  clearTimeout(silence);
  silence = setTimeout(connect, milliseconds);
}

function heard() {
  away.hidden = true;
  retryAfter(12000);
}

function connect() {
  source?.close();
  source = new EventSource("events");
  source.addEventListener("alive", heard);
  source.onmessage = (event) => {
    main.innerHTML = event.data;
    fit();
    heard();
  };
  source.onerror = () => {
    source.close();
    away.hidden = false;
    retryAfter(1000);
  };
  retryAfter(12000);
}

addEventListener("resize", fit);
document.addEventListener("visibilitychange", () => document.hidden || connect());
fit();
connect();

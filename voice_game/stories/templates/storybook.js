const all = document.getElementById("all");
const pages = [...document.querySelectorAll("header, .page, footer")];
// One player for every page: phones let only a player that was tapped go on by itself.
const player = new Audio();
let current = null;
let readingOn = false;

function play(page, onwards) {
  current = page;
  readingOn = Boolean(page) && onwards;
  all.setAttribute("aria-pressed", readingOn);
  for (const each of pages) {
    each.classList.toggle("playing", each === page);
    each.querySelector(".foot button")?.setAttribute("aria-pressed", each === page);
  }
  player.pause();
  if (!page) return;
  if (onwards) page.scrollIntoView({ block: "center" });
  player.src = page.querySelector("audio").src;
  player.play().catch((error) => {
    if (error.name !== "AbortError") next();
  });
}

function next() {
  play(readingOn ? pages[pages.indexOf(current) + 1] : null, readingOn);
}

player.addEventListener("ended", next);
for (const page of document.querySelectorAll(".page")) {
  const button = page.querySelector("button");
  page.querySelector("audio").hidden = true;
  button.hidden = false;
  button.addEventListener("click", () => play(page === current ? null : page, false));
}
all.hidden = false;
all.addEventListener("click", () => play(readingOn ? null : pages[0], true));

const time = document.querySelector("time");
if (time) {
  const day = new Date(`${time.dateTime}T12:00`);
  time.textContent = day.toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });
}

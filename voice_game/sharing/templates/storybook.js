// One player for every page: phones let only a player that was tapped go on by itself.
const player = new Audio();
let current = null;
let readingOn = false;

function mark(playing) {
  if (!current) return;
  current.classList.toggle("playing", playing);
  current.querySelector(".foot button")?.setAttribute("aria-pressed", playing);
  current.parentElement.querySelector(".all").setAttribute("aria-pressed", playing && readingOn);
}

function play(page, onwards) {
  mark(false);
  current = page;
  readingOn = onwards;
  mark(true);
  player.pause();
  if (!page) return;
  if (onwards) page.scrollIntoView({ block: "center" });
  player.src = page.querySelector("audio").src;
  player.play().catch((error) => {
    if (error.name !== "AbortError") next();
  });
}

// A story's last page has no next one, so one story never runs on into another.
function next() {
  play(readingOn ? current?.nextElementSibling : null, readingOn);
}

player.addEventListener("ended", next);
for (const button of document.querySelectorAll("button")) {
  const page = button.closest("header, .page");
  page.querySelector("audio").hidden = true;
  button.hidden = false;
  button.addEventListener("click", () => {
    play(button.getAttribute("aria-pressed") === "true" ? null : page, button.matches(".all"));
  });
}

// Tous au dodo: each animal in its bed with its things, the bag, and the story path.

import { element, fill, picture, redraw } from "../dom.js";
import { storyPath } from "./path.js";

const HOLES = { teddy: "circle", top: "square", bottoms: "triangle", toothbrush: "heart", slippers: "mat" };
const OUTLINES = {
  circle: "M50 4a46 46 0 1 0 0 92 46 46 0 0 0 0-92Z",
  square: "M14 6h72q8 0 8 8v72q0 8-8 8H14q-8 0-8-8V14q0-8 8-8Z",
  triangle: "M44 5q6-9 12 0l42 80q4 9-6 9H8q-10 0-6-9Z",
  heart: "M50 95C22 74 3 57 3 34 3 6 38-2 50 22 62-2 97 6 97 34c0 23-19 40-47 61Z",
  mat: "M32 18h36a30 32 0 0 1 0 64H32a30 32 0 0 1 0-64Z",
};
const STONES = 6;

export function render(container, view, question, words, answer) {
  if (!container.firstChild) fill(container, ["beds", "middle", "trail"].map((name) => element("div", { class: name })));
  const [beds, middle, trail] = container.children;
  container.dataset.players = view.players.length;
  redraw(beds, [view.players, view.turn, view.asleep, view.boards], () =>
    view.players.map((player, seat) => bed(player, seat === view.turn, view, words)),
  );
  const tile = view.path[view.lit] ?? view.drawn;
  const drawn = (name) => element("div", { class: "tile drawn" }, picture(name, words.name(name)));
  redraw(middle, [tile, view.wanted, view.asleep], () =>
    view.wanted?.length
      ? element("div", { class: "swap", "--tiles": 1 + view.wanted.length }, drawn(tile), picture("swap", words.name("swap")), view.wanted.map(drawn))
      : [element("div", { class: "bag" }, view.asleep ? picture("moon") : picture("bag", words.say("bag"))), tile && drawn(tile)],
  );
  // A child who is asked what to feel for may still just reach into the bag.
  middle.onclick = () => question?.topic === "draw" && question.kind === "any" && question.options.length > 1 && answer("draw");
  redraw(trail, [view.path, view.lit, view.world], () => storyPath(view.path, view.lit, words, STONES, view.world));
}

function bed(player, hasTurn, { asleep, boards }, words) {
  const name = words.name(player.id);
  const pose = !boards ? "" : asleep ? "-asleep" : "-bed";
  const label = words.say(player.away ? "away" : hasTurn ? "turn" : "player", { name });
  const crown = player.won && element("div", { class: "crown" }, picture("crown", words.say("first_ready", { name })));
  const things = Object.keys(HOLES).map((thing) => hole(thing, player.things.includes(thing), words));
  return element(
    "div",
    { class: "place" },
    element(
      "section",
      { class: "bed", "aria-label": label, "aria-current": hasTurn && "true", "data-away": player.away },
      element("div", { class: "sleeper" }, picture(player.id + pose), crown),
      // Loaded ahead, since the game may have gone by the time that it is shown.
      element("div", { hidden: true }, picture(`${player.id}-asleep`)),
      element("h2", { "data-fit": true }, name),
      boards && element("ul", { class: "things" }, things),
    ),
  );
}

function hole(thing, found, words) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 100 100");
  svg.ariaHidden = true;
  path.setAttribute("d", OUTLINES[HOLES[thing]]);
  svg.append(path);
  const alt = words.say(found ? "found" : "lacking", { thing: words.name(thing) });
  return element("li", { "data-thing": thing, "data-shape": HOLES[thing], "data-found": found }, svg, picture(thing, alt));
}

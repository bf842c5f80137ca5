// Malin ma ligne: the players and their scores, the tiles on the table, and the hand in play.

import { element, fill, picture, redraw } from "../dom.js";

const NUMBERS = ["one", "two", "three"];
const TOUCH = 64;
const LARGEST = 104;
const READABLE = 40;
const FULL_LINE = 4;
const FRAME = 22; // Round a move.

let latest = null;
let zoomed = false;
const resizing = new ResizeObserver(() => drawFelt());

export function render(container, view, question, words, answer) {
  if (!container.firstChild) {
    fill(container, ["seats", "felt", "tray"].map((name) => element("div", { class: name })));
    resizing.disconnect();
    resizing.observe(container.children[1]);
  }
  const [seats, felt, tray] = container.children;
  container.dataset.players = view.players.length;
  container.style.setProperty("--lanes", view.players.length);
  container.toggleAttribute("data-race", Boolean(view.finish));
  container.toggleAttribute("data-over", view.turn === null);
  redraw(seats, [view.players.map(({ id }) => id), Boolean(view.finish)], () => view.players.map(({ id }) => seat(id, view.finish, words)));
  view.players.forEach((player, place) => update(seats.children[place], player, place === view.turn, view.finish, words));
  const player = view.players[view.turn];
  const held = view.demonstration?.hand ?? player?.hand;
  redraw(tray, [view.players, view.turn, held, view.chosen, view.playable, view.spare, view.pile, view.hint, view.misfit], () =>
    player
      ? [held.length > 0 && hand(player, held, view, words, answer), view.pile > 0 && !view.finish && !view.demonstration && pile(view.pile, words)]
      : view.players.filter(({ won }) => won).map(({ id }) => winner(id, words)),
  );
  zoomed &&= view.marks.length > 0;
  latest = { felt, view, words, answer, focus: question?.focus };
  drawFelt();
}

/** In a race a seat is a lane. It is never redrawn, so that its runner is seen to move. */
function seat(id, finish, words) {
  const face = element("div", { class: "face" });
  const standing = finish
    ? [element("div", { class: "lane", role: "img" }, face, element("div", { class: "flag" }, picture("finish")))]
    : [face, element("h2", { "data-fit": true }, words.name(id)), element("span", { class: "score", role: "img" })];
  return element("section", { class: "seat" }, standing, element("div", { class: "held" }));
}

function update(seat, player, hasTurn, finish, words) {
  const state = player.won ? "malin_won" : player.away ? "away" : hasTurn ? "turn" : "player";
  seat.ariaLabel = words.say(state, { name: words.name(player.id) });
  seat.ariaCurrent = hasTurn || player.won ? "true" : null;
  seat.toggleAttribute("data-away", player.away);
  const score = seat.querySelector(".lane, .score");
  score.ariaLabel = words.say("malin_score", { count: player.score });
  if (finish) score.style.setProperty("--along", player.score / finish);
  else score.textContent = player.score;
  redraw(seat.querySelector(".face"), player.won, () => [picture(player.id), player.won && picture("crown")]);
  redraw(seat.querySelector(".held"), player.hand, () => player.hand.map((tile) => picture(tile, words.name(tile))));
}

function winner(id, words) {
  const face = element("div", { class: "face" }, picture(id), picture("crown"));
  return element("div", { class: "winner" }, face, element("p", { "data-fit": true }, words.say("malin_winner", { name: words.name(id) })));
}

function hand(player, held, view, words, answer) {
  const tiles = held.map((tile, index) => {
    const face = [picture(tile, words.name(tile)), ...verdicts(view, tile, words)];
    const spare = view.spare.includes(tile);
    if (spare || view.playable.includes(tile)) return element("button", { "data-tile": tile, "data-spare": spare, onclick: () => answer(tile) }, face);
    return element("div", { "aria-current": index === held.indexOf(view.chosen) && "true" }, face);
  });
  const label = words.say("malin_hand", { name: words.name(player.id) });
  return element("div", { class: "hand", role: "group", "aria-label": label }, tiles);
}

function pile(count, words) {
  return element("div", { class: "pile", role: "img", "aria-label": words.say("malin_pile", { count }) }, String(count));
}

/** A table too big to be read whole scrolls. Where its places are too small to touch, a touch zooms in. */
function drawFelt() {
  const { felt, view, words, answer, focus } = latest;
  const room = { width: felt.clientWidth, height: felt.clientHeight };
  redraw(felt, [view.grid, view.marks, view.moves, view.cards, view.demonstration, view.made, view.hint, view.misfit, view.turn, room, zoomed], () => {
    if (view.demonstration) return demonstration(view, room, words);
    if (view.cards.length) return cards(view, room, words, answer);
    if (!view.grid.length && !view.marks.length) return element("div", { class: "bare" }, picture("malin"));
    if (view.moves) return moves(view, room, words, answer);
    const hinted = view.hint?.cell ? [{ cell: view.hint.cell }] : [];
    const area = bounds([...view.grid, ...view.marks, ...hinted]);
    const size = fitting(area, room);
    const table = (size, answer) => annotated(grid(view.grid, view.marks, area, size, words, answer), view, area, words);
    // With nothing on it to touch, a beginner's table and a finished one are always whole.
    if (size >= TOUCH || view.turn === null || (view.finish && !view.marks.length && !hinted.length)) return table(size, answer);
    queueMicrotask(centre);
    const near = (...parts) => element("div", { class: "near", tabindex: 0, role: "group", "aria-label": words.say("malin_grid") }, parts);
    if (zoomed) {
      const whole = { class: "round whole", "aria-label": words.say("malin_whole"), onclick: () => zoom(null) };
      return [near(table(TOUCH, answer)), element("button", whole, picture("table"))];
    }
    const closer = { class: "closer", "aria-label": words.say("malin_closer"), onclick: zoom, "--width": `${room.width}px`, "--height": `${room.height}px` };
    return near(table(Math.max(size, READABLE)), view.marks.length > 0 && element("button", closer));
  });
  for (const each of felt.querySelectorAll(".move, .lit[data-number]")) {
    const scanned = focus && focus === (NUMBERS[each.dataset.number - 1] ?? each.dataset.answer);
    each.ariaCurrent = scanned ? "true" : null;
    if (scanned) each.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

/** Scrolls to what is being spoken of: a hint, else the numbered places, else any lit ones, else the last move. */
function centre() {
  const near = latest.felt.querySelector(".near");
  const wanted = [".hinted-cell", "[data-number]", ".lit", "[data-fresh]"].map((kind) => [...(near?.querySelectorAll(kind) ?? [])]);
  const cells = wanted.find((found) => found.length);
  if (!cells || zoomed) return;
  const middle = (ends) => (Math.min(...ends) + Math.max(...ends) + cells[0].offsetWidth) / 2;
  near.scrollLeft = middle(cells.map((cell) => cell.offsetLeft)) - near.clientWidth / 2;
  near.scrollTop = middle(cells.map((cell) => cell.offsetTop)) - near.clientHeight / 2;
}

/** Rings the line that was just made, with the sign for its kind, and lights a hint's cell. */
function annotated(table, { made, hint }, area, words) {
  const over = (cells, name, ...parts) => {
    const { left, top, columns, rows } = bounds(cells.map((cell) => ({ cell })));
    const place = { "--column": `${left - area.left + 1} / span ${columns}`, "--row": `${top - area.top + 1} / span ${rows}` };
    table.append(element("span", { class: name, ...place }, parts));
  };
  if (made) over(made.cells, "made", sortSign(made.sort, words));
  if (hint?.cell) over([hint.cell], "hinted-cell", badge("hint", words.say("malin_hinted")));
  return table;
}

/** A demonstration has tiles of its own, and may have a gap, in which a wrong tile is crossed out. */
function demonstration({ demonstration: { grid: tiles, sort, gap }, misfit }, room, words) {
  if (!tiles.length) return null;
  const area = bounds([...tiles, ...(gap ? [{ cell: gap }] : [])]);
  const size = fitting({ columns: FULL_LINE + 1, rows: area.rows }, room);
  const table = grid(tiles, [], area, size, words);
  if (gap) {
    const look = { class: "cell gap", role: "img", "aria-label": words.say(misfit ? "malin_misfit" : "malin_gap"), "--column": area.columns, "--row": 1 };
    table.append(element("span", look, misfit ? [picture(misfit), badge("no")] : "?"));
  }
  return element("div", { class: "demonstration", "--cell": `${size}px` }, sort && sortSign(sort, words), table);
}

/** A beginner sees what they hear: each choice as one row, so that a longer tune looks longer. */
function cards(view, { width, height }, words, answer) {
  const count = view.cards.length;
  const sizeIn = (width, height) => fitting({ columns: FULL_LINE + 1, rows: 1 }, { width: width - FRAME, height: height - FRAME });
  const [across, down] = [sizeIn(width / count, height), sizeIn(width, height / count)];
  const fitsDown = height >= count * (TOUCH + 6);
  const rows = view.cards.map((card) => {
    const tiles = card.tiles.map((tile, place) => element("span", { class: "slot", "data-laid": Boolean(card.laid) && place === card.tiles.length - 1 }, picture(tile)));
    const rival = card.rival && words.say(card.blocked ? "malin_blocked" : "malin_could_fill", { name: words.name(card.rival) });
    const next = card.blocked ? null : (card.rival ?? card.kept);
    const after = next && element("span", { class: "slot next", "data-rival": Boolean(card.rival) }, picture(next));
    const blocked = card.blocked && element("span", { class: "blocked" }, picture(card.rival), badge("no"));
    const label = [words.name(card.answer), words.say("malin_sort", { sort: words.name(card.sort) }), rival, card.kept && words.say("malin_kept", { tile: words.name(card.kept) })];
    const look = { class: "move", "data-answer": card.answer, "aria-label": label.filter(Boolean).join(". "), onclick: () => answer(card.answer) };
    return element("button", look, sortSign(card.sort, words), tiles, after, blocked, card.answer === "keep" && badge("keep"), verdicts(view, card.answer, words));
  });
  const isDown = fitsDown && down >= across;
  return element("div", { class: "moves cards", "data-down": isDown, "--cell": `${isDown ? down : across}px` }, rows);
}

function sortSign(sort, words) {
  return element("span", { class: "sort" }, picture(sort, words.say("malin_sort", { sort: words.name(sort) })));
}

function badge(name, label = "") {
  return element("span", { class: "badge", "data-badge": name }, picture(name, label));
}

function verdicts({ hint, misfit }, name, words) {
  return [hint?.answers.includes(name) && badge("hint", words.say("malin_hinted")), misfit === name && badge("no", words.say("malin_misfit"))];
}

/** Zooms in on the lit place nearest to a touch, or on the best one for a key; or out. */
function zoom(event) {
  const { felt } = latest;
  const distance = (mark) => {
    const { x, y, width } = mark.getBoundingClientRect();
    return event.detail ? Math.hypot(x + width / 2 - event.clientX, y + width / 2 - event.clientY) : 0;
  };
  const distances = event ? [...felt.querySelectorAll(".lit")].map(distance) : [];
  zoomed = Boolean(event);
  drawFelt();
  const nearest = felt.querySelectorAll(".lit")[distances.indexOf(Math.min(...distances))];
  nearest?.scrollIntoView({ block: "center", inline: "center" });
  if (event && !event.detail) nearest.focus();
}

/** Offered moves often share cells, so each is a button. All show the same part of the table. */
function moves(view, { width, height }, words, answer) {
  const names = [...new Set(view.marks.map((mark) => mark.answer))];
  const area = bounds([...view.marks, ...view.grid.filter((tile) => view.marks.some((mark) => inLine(view, mark.cell, tile.cell)))]);
  const shown = view.grid.filter(({ cell: [x, y] }) => x >= area.left && x < area.left + area.columns && y >= area.top && y < area.top + area.rows);
  const sizeIn = (width, height) => fitting(area, { width: width - FRAME, height: height - FRAME });
  const [across, down] = [sizeIn(width / names.length, height), sizeIn(width, height / names.length)];
  const offers = names.map((name) => {
    const laid = view.marks.filter((mark) => mark.answer === name).map(({ cell, tile }) => ({ cell, tile, laid: true }));
    const table = grid(shown, laid, area, Math.max(across, down), words);
    table.ariaHidden = true;
    const label = laid.map(({ tile }) => words.name(tile)).join(", ");
    return element("button", { class: "move", "data-answer": name, "aria-label": label, onclick: () => answer(name) }, table, sortSign(view.moves[name], words), verdicts(view, name, words));
  });
  return element("div", { class: "moves", "data-down": down > across }, offers);
}

/** Whether tiles run without a gap from next to one cell as far as the other. */
function inLine(view, [x, y], [farX, farY]) {
  const steps = Math.abs(farX - x) + Math.abs(farY - y);
  if ((x !== farX && y !== farY) || steps >= FULL_LINE) return false;
  const cells = Array.from({ length: steps }, (_, n) => [x + (n + 1) * Math.sign(farX - x), y + (n + 1) * Math.sign(farY - y)]);
  return cells.every((cell) => view.grid.some((tile) => String(tile.cell) === String(cell)));
}

function bounds(things) {
  const [columns, rows] = [0, 1].map((axis) => things.map(({ cell }) => cell[axis]));
  const [left, top] = [Math.min(...columns), Math.min(...rows)];
  return { left, top, columns: Math.max(...columns) - left + 1, rows: Math.max(...rows) - top + 1 };
}

function fitting({ columns, rows }, { width, height }) {
  return Math.max(1, Math.floor(Math.min(LARGEST, width / columns, height / rows)));
}

/** Lit places are buttons only when there is an `answer` to give. */
function grid(tiles, marks, area, size, words, answer = null) {
  const at = ([x, y]) => ({ column: x - area.left + 1, row: y - area.top + 1 });
  const placed = (cell) => ({ "--column": at(cell).column, "--row": at(cell).row });
  const lit = new Set(marks.map(({ cell }) => String(cell)));
  const plain = tiles.filter(({ cell }) => !lit.has(String(cell))).map(({ cell, tile, fresh }) => {
    const label = words.say("malin_cell", { tile: words.name(tile), ...at(cell) });
    return element("span", { class: "cell", "data-fresh": fresh && !marks.length, ...placed(cell) }, picture(tile, label));
  });
  const places = marks.map((mark) => {
    const taken = !mark.laid && tiles.find(({ cell }) => String(cell) === String(mark.cell))?.tile;
    const tile = taken || mark.tile;
    const label = words.say(taken ? "malin_take" : "malin_lay", { ...mark, tile: words.name(tile), ...at(mark.cell) });
    const look = { class: "cell lit", "data-ghost": !taken && !mark.laid, "data-number": mark.number, "aria-label": label, ...placed(mark.cell) };
    const role = answer ? { "data-answer": mark.answer, onclick: () => answer(mark.answer) } : { role: "img" };
    return element(answer ? "button" : "span", { ...look, ...role }, picture(tile), badges(mark));
  });
  const sizes = { "--cell": `${size}px`, "--columns": area.columns, "--rows": area.rows };
  return element("span", { class: "grid", role: "group", "aria-label": words.say("malin_grid"), ...sizes }, plain, places);
}

function badges({ number, points }) {
  return [
    number && element("span", { class: "number" }, String(number)),
    points && element("span", { class: "points" }, `+${points}`),
  ];
}

// The story shelf: covers for children and, behind a gate, the adults' desk.

import { follow } from "./server.js";
import { showCovers } from "./shelf/covers.js";
import { showDesk } from "./shelf/desk.js";
import { passGate } from "./shelf/dialogs.js";
import { attempt } from "./shelf/messages.js";
import { noteGame } from "./shelf/player.js";
import { listenForSwitch } from "./switch.js";
import { words } from "./words.js";

const room = document.getElementById("room");
const door = document.getElementById("to-adults");
let adult = false;

door.onclick = async () => {
  adult = !adult && (await passGate());
  door.textContent = words.say(adult ? "children" : "adults");
  attempt(() => (adult ? showDesk(room) : showCovers(room)));
};

function showGame(state) {
  document.getElementById("to-game").hidden = state.ended;
  noteGame(state);
}

listenForSwitch();
follow(showGame, () => showGame({ ended: true }));
attempt(() => showCovers(room));

// The friends whom the children have invented.

import { element, picture } from "../dom.js";
import { titleOf } from "../told.js";
import { words } from "../words.js";
import { playingOnPress } from "./listening.js";
import { storyAddress } from "./player.js";

/** A touch plays a friend's name, or calls `edit(friend)` if given. With no friends there is no list. */
export function friendList(friends, edit) {
  const items = friends.map((friend) => element("li", {}, badge(friend, edit)));
  return items.length > 0 && element("ul", { class: "friends", "aria-label": words.say("friends") }, items);
}

function badge(friend, edit) {
  const name = friend.name && element("b", {}, titleOf({ title: friend.name, guessed: friend.guessed }));
  const label = element("span", {}, name, words.say("friend_of", { teller: friend.teller_name }));
  const button = element("button", { class: "friend", onclick: edit && (() => edit(friend)) }, picture("friend"), label, picture(friend.teller));
  const address = () => `${storyAddress(friend.story)}/recording/friend`;
  return edit ? button : playingOnPress(button, address, (playing) => (button.ariaPressed = playing));
}

// The sound check: faults first, each with its cure, then the devices, and the rest folded away.

const MARKS = { note: "•", ok: "✓" };

const section = document.getElementById("sound-check");
const meter = document.createElement("meter");
let drawn = "";

function node(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

/** `reworded` names a button for a command, and `send` posts to the launcher. */
export function showCheck({ level = 0, ...check }, ended, reworded, send) {
  meter.value = level;
  meter.hidden = ended;
  const signature = JSON.stringify(check);
  section.hidden = !check.words;
  if (signature === drawn || section.hidden) return;
  drawn = signature;
  const { words, findings = [] } = check;
  const faults = findings.filter(([mark]) => mark === "fault");
  const rest = findings.filter(([mark]) => mark !== "fault");
  meter.ariaLabel = words.level;
  const parts = [
    ...faults.map(([, text, cure]) => node("p", { className: "finding fault" }, node("strong", {}, reworded(text)), node("span", {}, reworded(cure)))),
    findings.length > 0 && !faults.length && node("p", { className: "finding well" }, words.well),
    chooser("microphone", check, send),
    check.devices.microphone.length > 0 && meter,
    chooser("speaker", check, send),
    rest.length > 0 && node("details", {}, node("summary", {}, words.details), rest.map(([mark, text]) => node("p", {}, `${MARKS[mark]} ${reworded(text)}`))),
  ];
  section.replaceChildren(...parts.filter(Boolean));
}

/** Choosing saves the setting and checks again. The place of the usual device is 0. */
function chooser(role, { words, devices, chosen }, send) {
  const names = devices[role];
  if (!names.length && !chosen[role]) return null;
  const select = node("select", { name: role, onchange: () => send(`choose/${role}/${select.value}`) });
  select.append(...[words.usual, ...names].map((name, place) => node("option", { value: place }, name)));
  if (names.includes(chosen[role])) select.value = names.indexOf(chosen[role]) + 1;
  else if (chosen[role]) select.append(node("option", { selected: true, disabled: true }, chosen[role]));
  return node("label", {}, words[role], select);
}

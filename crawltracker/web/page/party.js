// The party: a card for each member, in marching order and by group.

import { heading, html, number } from "./dom.js";
import { clipped } from "./dungeon.js";

const SAVES_TO_SETTLE = 3;
const LONG_NAME = 9;
const MOST_ACROSS = 4; // Cards in a row on a phone. The rows are made as even as they can be.
const PLIGHTS = { down: "Down", stable: "Stable", critical: "Critical", dying: "Dying" };

/** A group in a few words, from its ranks. */
export function namesOf(ranks) {
  const names = ranks.flat().map((name) => clipped(name, 12));
  return names.length > 3 ? `${names[0]} and ${names.length - 1} more` : names.join(", ");
}

function hitPoints({ hp, max_hp, temp_hp }) {
  if (hp === null) return null;
  return html("p.hp", html("b", hp), html("span", max_hp === null ? " hp" : `/${max_hp}`), temp_hp > 0 && [" ", html("em", `+${temp_hp}`)]);
}

function deathSaves([successes, failures]) {
  const pips = (kind, count) => Array.from({ length: SAVES_TO_SETTLE }, (_, pip) => html(`i.${kind}${pip < count ? ".had" : ""}`));
  const saves = html("p.saves", pips("success", successes), pips("failure", failures));
  saves.setAttribute("role", "img");
  saves.setAttribute("aria-label", `Death saves: ${successes} made, ${failures} failed`);
  return saves;
}

/** The one thing that most needs saying about a member. */
function standing(member) {
  if (member.saves) return deathSaves(member.saves);
  if (member.rounds) return html("p.ill", `${member.rounds} ${member.rounds === 1 ? "round" : "rounds"} left`);
  const ills = [member.strength !== null && `STR ${member.strength}`, member.exhaustion > 0 && `exhaustion ${member.exhaustion}`];
  if (ills.some(Boolean)) return html("p.ill", ills.filter(Boolean).join(" · "));
  if (member.role !== "character") return html("p.aside", member.role);
  return member.xp > 0 && html("p.aside", `${number(member.xp)} XP`);
}

function card(member, bearsALight, isActing) {
  const element = html(
    "div.member",
    html(member.name.length > LONG_NAME ? "h4.long" : "h4", member.name),
    member.state ? html("p.plight", PLIGHTS[member.state]) : hitPoints(member),
    standing(member),
  );
  if (member.hp !== null && member.max_hp) {
    const share = Math.min(1, Math.max(0, member.hp / member.max_hp));
    element.classList.add(share > 0.5 ? "well" : "wounded");
    element.style.setProperty("--share", share);
  }
  if (member.state) element.classList.add(member.state);
  element.classList.toggle("bearer", bearsALight);
  if (isActing) element.setAttribute("aria-current", "step");
  return element;
}

export function drawParty([groups, party, bearers, acting]) {
  if (!party.length) return null;
  const cards = new Map(party.map((member) => [member.name, card(member, bearers.includes(member.name), member.name === acting)]));
  const drawGroup = (group) => {
    const places = group.order.flatMap((rank) => rank.map((name, beside) => html(beside ? "li.abreast" : "li", cards.get(name))));
    const caption = group.place && html("h3", html("span", group.place), group.dark && [" ", html("b", "in the dark")]);
    const element = html("div.group", caption, html("ol", places));
    element.classList.toggle("acting", group.acting);
    element.classList.toggle("unlit", group.dark);
    element.style.setProperty("--members", places.length);
    element.style.setProperty("--across", Math.ceil(places.length / Math.ceil(places.length / MOST_ACROSS)));
    return element;
  };
  const title = party.length > 1 ? heading("Marching order", "front first") : heading("The party");
  return [title, html("div.groups", groups.map(drawGroup))];
}

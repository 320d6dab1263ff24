// What is written beside the map: the fight, the place, the party and its spoils.

import { html } from "./dom.js";

const TAGS = "p em strong s code ul ol li blockquote br hr table thead tbody tr th td".split(" ");
const MOST_FOES = 24;

const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });
const heading = (title, aside) => html("h2", title, aside && [" ", html("small", aside)]);

export function drawCounts([danger, timers]) {
  return [
    danger && html("li.danger", html("span", danger.name), " ", html("b", danger.value)),
    timers.slice(0, 6).map((timer) => html("li", html("span", timer.label), " ", html("b", timer.left))),
  ];
}

export function drawFight(fight) {
  if (!fight) return null;
  const turns = fight.initiative.map((name, place) => {
    const turn = html("li", name);
    if (place === fight.acting) turn.setAttribute("aria-current", "step");
    return turn;
  });
  const standingFirst = [...fight.foes].sort((one, other) => (one.health === "down") - (other.health === "down"));
  const shown = fight.foes.length > MOST_FOES ? standingFirst.slice(0, MOST_FOES) : fight.foes;
  const foes = shown.map((foe) => {
    const name = html("b", foe.name || "Foe", " ", html("i", foe.number));
    return html(`li.${foe.health.replace(" ", "-")}`, name, " ", html("span", foe.health));
  });
  return [
    fight.round ? heading("Fight", `round ${fight.round}`) : heading("Foes"),
    turns.length > 0 && html("ol.turns", turns),
    html("ul.foes", foes),
    fight.foes.length > shown.length && html("p.aside", `and ${fight.foes.length - shown.length} more`),
  ];
}

function markedUp(node) {
  if (typeof node === "string") return node;
  const [tag, ...children] = node;
  return html(TAGS.includes(tag) ? tag : "p.title", children.map(markedUp));
}

export function drawHere([text, exits]) {
  const ways = exits.map((way) => html("li", way.direction, way.kind !== "open" && [" ", html("span", way.kind)]));
  return [
    text.length > 0 && html("div.read-aloud", text.map(markedUp)),
    ways.length > 0 && html("div.exits", html("h2", "Exits"), html("ul", ways)),
  ];
}

function member(each) {
  const details = [
    each.hp !== null && (each.max_hp === null ? `${each.hp} hp` : `${each.hp}/${each.max_hp} hp`),
    each.xp > 0 && `${number(each.xp)} XP`,
    each.role !== "character" && each.role,
  ].filter(Boolean);
  const card = html(
    each.hp !== null && each.hp <= 0 ? "div.member.down" : "div.member",
    html("b", each.name),
    details.length > 0 && [" ", html("span", details.join(" · "))],
    each.exhaustion > 0 && [" ", html("span.tired", `exhaustion ${each.exhaustion}`)],
  );
  if (each.hp !== null && each.max_hp) {
    const share = Math.min(1, Math.max(0, each.hp / each.max_hp));
    card.classList.add(share > 0.5 ? "well" : "wounded");
    card.style.setProperty("--share", share);
  }
  return card;
}

export function drawParty([groups, party]) {
  if (!party.length) return null;
  const named = new Map(party.map((each) => [each.name, each]));
  return [
    heading("Marching order", "front first"),
    groups.map((group) => [
      group.place && html(group.acting ? "h3.acting" : "h3", group.place, group.dark && " · in the dark"),
      html("ol.ranks", group.order.map((rank) => html("li", rank.map((name) => member(named.get(name)))))),
    ]),
  ];
}

export function drawSpoils([rewards, supplies]) {
  const figures = [
    [rewards.coins, `${rewards.unit} carried`],
    [rewards.xp, "XP to share"],
    [rewards.banked, `${rewards.unit} banked`],
  ].filter(([amount]) => amount);
  const stock = Object.entries(supplies).map(([name, amount]) => [amount, name]);
  if (!figures.length && !stock.length && !rewards.loot.length) return null;
  const figure = (tag) => ([amount, label]) => html(tag, html("b", number(amount)), " ", html("span", label));
  return [
    heading(figures.length || rewards.loot.length ? "Spoils and supplies" : "Supplies"),
    html("ul.figures", figures.map(figure("li.gold")), stock.map(figure("li"))),
    rewards.loot.length > 0 && html("ul.loot", rewards.loot.slice(-12).map((find) => html("li", find))),
  ];
}

// What is written around the map: timers, the alarm, the exits, shared text and the spoils.

import { heading, html, number, shortened } from "./dom.js";
import { markedUp, wordsOf } from "./markup.js";
import { namesOf } from "./party.js";

const MOST_TIMERS = 4;
const MOST_EXITS = 8;
const MOST_FIGURES = 8;
const MOST_FINDS = 4;
const LONG_NOTE = 140; // Characters. On a TV the story's column has no room for more.

export function drawCounts([danger, timers]) {
  const chip = (tag, label, value) => html(tag, html("span", label), " ", html("b", value));
  return [
    danger && chip("li.danger", danger.name, danger.value),
    shortened("timers", timers.map((timer) => chip("li", timer.label, timer.left)), MOST_TIMERS),
  ];
}

export function drawAlarm([alarm, groups]) {
  const unlit = groups.filter((group) => group.dark);
  if (alarm || !unlit.length) return alarm;
  return ["Darkness", unlit.length < groups.length && [" ", html("small", `for ${namesOf(unlit.flatMap((group) => group.order))}`)]];
}

export function drawExits(exits) {
  const ways = exits.map((way) => html("li", way.direction, way.kind !== "open" && [" ", html("span", way.kind)]));
  return ways.length > 0 && [heading("Exits"), html("ul.dotted", shortened("exits", ways, MOST_EXITS))];
}

export function drawHere([text, note]) {
  return [
    note && note.text.length > LONG_NOTE && html("div.note", wordsOf(note)),
    text.length > 0 && html("div.prose.read-aloud", markedUp(text)),
  ];
}

export function drawSpoils([rewards, supplies]) {
  const won = [
    [rewards.coins, `${rewards.unit} carried`],
    [rewards.xp, "XP to share"],
    [rewards.banked, `${rewards.unit} banked`],
  ].filter(([amount]) => amount);
  const stock = Object.entries(supplies).map(([name, amount]) => [amount, name]);
  if (!won.length && !stock.length && !rewards.loot.length) return null;
  const figure = (tag) => ([amount, label]) => html(tag, html("b", number(amount)), " ", html("span", label));
  const finds = rewards.loot.map((find) => html("li", find)).reverse();
  return [
    heading(won.length || finds.length ? "Spoils and supplies" : "Supplies"),
    html("ul.figures", shortened("figures", [...won.map(figure("li.gold")), ...stock.map(figure("li"))], MOST_FIGURES)),
    finds.length > 0 && html("ul.loot.dotted", shortened("loot", finds, MOST_FINDS)),
  ];
}

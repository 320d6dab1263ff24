// The fight: whose turn it is, and how each foe looks.

import { heading, html, shortened } from "./dom.js";

const MOST_FOES = 15;
const ROOMY = 8; // More foes than this are set closer together.

const isOut = (foe) => ["down", "fled", "defeated"].includes(foe.health);

function drawTurns({ initiative, acting, simultaneous }) {
  if (simultaneous) return html("p.turns", "Both sides act at once");
  const turns = initiative.map((name, place) => {
    const turn = html("li", html("span", name));
    if (place === acting) turn.setAttribute("aria-current", "step");
    return turn;
  });
  return turns.length > 0 && html("ol.turns", turns);
}

function drawFoe(foe, isNamed) {
  const words = html("div", isNamed && [html("b", foe.name || "Foe"), " "], html("span", foe.health));
  return html(`li.${foe.health.replace(" ", "-")}`, html("i", foe.number), " ", words);
}

export function drawFight(fight) {
  if (!fight) return null;
  // Foes keep their places, unless there are so many that the fallen would push out those still standing.
  const foes = fight.foes.length > MOST_FOES ? [...fight.foes].sort((one, other) => isOut(one) - isOut(other)) : fight.foes;
  const areAlike = foes.every((foe) => foe.name === foes[0].name); // Their name is then given once.
  return [
    fight.round ? heading("Fight", `round ${fight.round}`) : heading("Foes"),
    drawTurns(fight),
    areAlike && foes[0].name && html("p.kind", foes[0].name),
    html(foes.length > ROOMY ? "ul.foes.horde" : "ul.foes", shortened("foes", foes.map((foe) => drawFoe(foe, !areAlike)), MOST_FOES)),
  ];
}

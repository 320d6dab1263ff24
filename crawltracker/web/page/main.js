import { follow } from "./connection.js";
import { byId, show } from "./dom.js";
import { drawLights } from "./lights.js";
import { showMap } from "./map.js";
import { drawCounts, drawFight, drawHere, drawParty, drawSpoils } from "./panels.js";
import { showStory } from "./story.js";

const NOTICES = {
  lost: "The GM is out of reach. Trying again…",
  renewed: "This address no longer works. Ask the GM for the new one.",
  full: "The table is full. Trying again shortly…",
};

function showView(view) {
  const moods = [view.dark && "dark", view.alarm && "alarmed", view.fight && "fighting"];
  document.body.className = moods.filter(Boolean).join(" ");
  document.title = `${view.place} · ${view.region}`;
  show("connection", "");
  for (const id of ["region", "place", "time", "date"]) show(id, view[id]);
  show("alarm", view.alarm || (view.dark ? "Darkness" : ""));
  show("counts", [view.danger, view.timers], drawCounts);
  show("lights", view.lights, drawLights);
  show("fight", view.fight, drawFight);
  show("here", [view.text, view.exits], drawHere);
  show("party", [view.groups, view.party], drawParty);
  show("spoils", [view.rewards, view.supplies], drawSpoils);
  byId("lights").classList.toggle("many", view.lights.length > 4);
  showMap(view);
  showStory(view);
}

function showTrouble(trouble) {
  document.body.classList.add(trouble === "renewed" ? "waiting" : "lost");
  show("connection", NOTICES[trouble]);
}

follow(showView, showTrouble);

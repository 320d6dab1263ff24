import { follow } from "./connection.js";
import { showDock } from "./dock.js";
import { byId, forget, show } from "./dom.js";
import { drawFight } from "./fight.js";
import { fitTheTv } from "./fitting.js";
import { drawLights } from "./lights.js";
import { doubtMap, forgetMap, showMap } from "./map.js";
import { drawAlarm, drawCounts, drawExits, drawHere, drawSpoils } from "./panels.js";
import { drawParty } from "./party.js";
import { forgetStory, justTold, keepingThePlace, showStory } from "./story.js";
import { drawVista } from "./vista.js";

const NOTICES = {
  lost: "The GM is out of reach. Trying again…",
  gone: "This address no longer works, so ask your GM for the new address.",
  full: "The table is full. Trying again shortly…",
};

function showPanels(view) {
  const isDark = view.groups.every((group) => group.dark);
  const moods = [isDark && "dark", view.alarm && "alarmed", view.fight && "fighting", !view.map && "mapless"];
  document.body.className = moods.filter(Boolean).join(" ");
  document.title = `${view.place} · ${view.region}`;
  show("connection", "");
  for (const id of ["region", "place", "time", "date"]) show(id, view[id]);
  byId("place").classList.toggle("long", view.place.length > 24);
  const acting = view.fight && view.fight.initiative[view.fight.acting];
  show("alarm", [view.alarm, view.groups], drawAlarm);
  show("counts", [view.danger, view.timers], drawCounts);
  show("vista", view.map ? null : [view.setting, view.time >= "06" && view.time < "19"], drawVista);
  show("exits", view.exits, drawExits);
  show("lights", view.lights, drawLights);
  show("fight", view.fight, drawFight);
  show("here", [view.text, justTold(view)], drawHere);
  show("party", [view.groups, view.party, view.lights.filter((light) => light.lit).map((light) => light.holder), acting], drawParty);
  show("spoils", [view.rewards, view.supplies], drawSpoils);
}

function showView(view) {
  keepingThePlace(() => showPanels(view));
  showStory(view);
  showDock(view);
  fitTheTv();
  showMap(view);
}

function showTrouble(trouble) {
  doubtMap();
  if (trouble === "gone") {
    forget();
    forgetMap();
    forgetStory();
    document.title = "This way is shut";
    document.body.className = "waiting";
  } else {
    document.body.classList.add("lost");
  }
  show("connection", NOTICES[trouble]);
}

follow(showView, showTrouble);

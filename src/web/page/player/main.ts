// A packed game's page, which plays the game.zip beside it.

import { find } from "./dom";
import { Stage } from "./stage";

const GAME = "game.zip";
const view = find("view");
const stage = new Stage(view);

async function start(): Promise<void> {
  const [engine, game] = await Promise.all([stage.loadEngine("skycaster.wasm"), stage.curtain.fetch(GAME)]);
  engine.ask("put", { path: GAME }, game);
  document.title = engine.ask("play", { path: GAME }) || document.title;
  const pause = () => stage.pause(engine);
  document.addEventListener("visibilitychange", () => document.hidden && pause());
  stage.run(engine, { isRunning: () => !document.hidden, onMouseFreed: pause });
}

start().catch((failure) => stage.curtain.fail(failure));

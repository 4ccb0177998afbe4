// A packed game's page, which plays the game.zip beside it.

import { find } from "./dom";
import { findLocker, GAME } from "./locker";
import { Saves } from "./saves";
import { Stage } from "./stage";

const stage = new Stage(find("view"));

async function start(): Promise<void> {
  const [engine, game] = await Promise.all([stage.loadEngine("skycaster.wasm"), stage.curtain.fetch(GAME)]);
  engine.ask("put", { path: GAME }, game);
  const [title, saves] = [engine.ask("play", { path: GAME }), new Saves(engine)];
  document.title = title || document.title;
  saves.open(await findLocker(title, game));
  engine.ask("offer_skills", {});
  stage.run(engine, saves, { hasGame: () => true, isRunning: () => true });
}

start().catch((failure) => stage.curtain.fail(failure));

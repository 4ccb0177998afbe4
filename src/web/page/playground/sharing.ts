// Giving a project to others: as a link, a zip or a web folder.

import { download } from "../player/dom";
import { GAME, slug } from "../player/locker";
import type { Bench } from "./bench";
import { pack, worthKeeping, zipOf } from "./files/archive";
import { linkTo } from "./files/link";
import { areAlike } from "./merge";
import { notify } from "./notice";
import * as projects from "./project";

const PLAYER_FILES = ["index.html", "player.css", "player.js", "skycaster.wasm"];

function fileName(bench: Bench): string {
  return [...(slug(bench.report.name) || "game")].slice(0, 60).join("");
}

/** What others are given: the files that the game uses, and no more. */
function published(bench: Bench): projects.Project {
  const isPlayable = bench.isPlayable();
  const used = projects.usedPart(bench.project, bench.report.files);
  if (isPlayable || areAlike(used, bench.project)) return used;
  throw new Error("Mend the error in the text first. Until then, it is not known which files the game uses.");
}

export function downloadZip(bench: Bench): void {
  const { project } = bench;
  const files = bench.isPlayable() ? worthKeeping(project, published(bench)) : project;
  download(`${fileName(bench)}.zip`, pack(bench.engine, files));
}

export async function downloadSite(bench: Bench): Promise<void> {
  if (!bench.isPlayable()) throw new Error("Mend the error in the text first.");
  const used = projects.usedPart(bench.withIwads(bench.project), bench.report.files);
  const [name, zip] = [fileName(bench), pack(bench.engine, used)];
  const entry = async (file: string) =>
    [`${name}/${file}`, await bench.stage.curtain.fetch(`player/${file}`)] as const;
  download(
    `${name}-web.zip`,
    zipOf([[`${name}/${GAME}`, zip], ...(await Promise.all(PLAYER_FILES.map(entry)))]),
  );
  const iwad = [...used.media].find(([, bytes]) => projects.wadSort(bytes) === "IWAD")?.[0];
  notify(
    `Unzip it, and put the folder on any web host.${iwad ? ` It holds ${iwad}, so check that file's licence first.` : ""}`,
  );
}

export async function share(bench: Bench): Promise<void> {
  const project = published(bench);
  if (project.media.size) {
    throw new Error(
      "A link holds only text, and this has pictures or sounds of its own. Use Download web folder instead.",
    );
  }
  const link = linkTo(project);
  try {
    await navigator.clipboard.writeText(link);
    const remark = bench.isPlayable()
      ? "It holds the text that the game uses."
      : "Its text has an error, so it will not play yet.";
    notify(`The link is copied. ${remark}`);
  } catch {
    prompt("Copy this link:", link);
  }
}

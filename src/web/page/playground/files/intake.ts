// What becomes of dropped files: a game, a map or a WAD starts a project, and the rest join the open one.

import type { Bytes } from "../../player/engine";
import { GAME } from "../../player/locker";
import type { Bench } from "../bench";
import { notify } from "../notice";
import { baseName, example, folderOf, type Project, usedPart, wadSort } from "../project";
import * as store from "../store";
import { POINTER, unpack } from "./archive";
import { arranged, MOST_ROUNDS } from "./arrange";
import type { Decorator } from "./decorate";
import { type Files, sort } from "./dropped";

const MAP = /\.(toml|tmx|tmj|cub)$/i;
const NO_MAP = /readme|licen[cs]e|makefile|\.(ts[xj]|t[xj]|md|[ch]|cpp|py|js|html|css|sh)$/i;

export class Intake {
  /** The pictures and sounds that were dropped since the last map. They may have been meant for the next. */
  private tray: Files = new Map();

  /** `open` turns to the entry of a name. */
  constructor(
    private readonly bench: Bench,
    private readonly decorator: Decorator,
    private readonly open: (name: string) => Promise<void>,
  ) {}

  async take(dropped: Files): Promise<void> {
    const { files, main, name } = this.unzipped(dropped);
    const { texts, media } = sort(files);
    const isKept = await this.keepIwads(media);
    if (!name && this.supply(texts, media)) return;
    if (isKept && !media.size) return;

    const paths = [...texts.keys()].sort((one, other) => one.split("/").length - other.split("/").length);
    const game = main ?? paths.find((path) => /^\s*\[game\]/m.test(texts.get(path) ?? ""));
    const wads = [...media].filter(([, bytes]) => wadSort(bytes)).map(([path]) => path);
    const maps = [wads, paths.filter((it) => MAP.test(it)), paths.filter((it) => !NO_MAP.test(it))];
    const [first, ...more] = game ? [game] : (maps.find((some) => some.length) ?? []);
    if (!first) {
      // A sky that is dropped on a level of the user's own is for that level.
      const isOwn = !example(this.bench.entry.name) && this.bench.isPlayable();
      const sky = isOwn ? this.decorator.skyAmong(media) : undefined;
      this.tray = new Map([...this.tray, ...[...media].filter(([path]) => !sky?.has(path))]);
      return this.decorator.decorate(media);
    }
    const project = { main: first, texts, media };
    if (more.length) return this.beginEach(project, [first, ...more]);
    await this.begin(name ?? first, project, game === undefined && !wads.length);
  }

  /** A lone zip stands for its files, and a packed game's web folder for its game. */
  private unzipped(files: Files): { files: Files; main?: string; name?: string } {
    const isSite = [...files.keys()].some((path) => baseName(path) === "skycaster.wasm");
    const isWanted = (path: string) =>
      isSite ? baseName(path) === GAME : files.size === 1 && /\.zip$/i.test(path);
    const zip = [...files].find(([path]) => isWanted(path));
    if (!zip) return { files };
    const inner = unpack(this.bench.engine, baseName(zip[0]), zip[1]);
    const pointed = new TextDecoder().decode(inner.files.get(POINTER)).trim();
    inner.files.delete(POINTER);
    const main = [inner.main ?? "", pointed].find((path) => inner.files.has(path));
    const holdsSite = !isSite && [...inner.files.keys()].some((path) => baseName(path) === "skycaster.wasm");
    return { ...(holdsSite ? this.unzipped(inner.files) : { files: inner.files, main }), name: zip[0] };
  }

  /** Keeps the IWADs among some files, and takes them out if they are for a PWAD. It says whether there were any. */
  private async keepIwads(media: Files): Promise<boolean> {
    const { bench } = this;
    const iwads = [...media].filter(([, bytes]) => wadSort(bytes) === "IWAD");
    const hasPwad = [...media.values()].some((bytes) => wadSort(bytes) === "PWAD");
    const isAwaited = !hasPwad && iwads.length > 0 && lacksIwad(bench);
    if (hasPwad || iwads.length) await pause("Loading the WAD…");
    if (hasPwad && !bench.iwads.size) bench.iwads = await store.iwads();
    for (const [path, bytes] of iwads) {
      bench.iwads.set(baseName(path), bytes);
      await store.keepIwad(baseName(path), bytes).catch(() => {});
      if (hasPwad || isAwaited) media.delete(path);
    }
    if (isAwaited) {
      bench.open(bench.entry);
      const isFit = !lacksIwad(bench);
      notify(
        isFit
          ? "The IWAD is kept for your next PWADs too."
          : "That IWAD's levels are not named as this PWAD's are.",
      );
    }
    return iwads.length > 0;
  }

  /** Adds files that the open project names, and says whether they were such. */
  private supply(texts: Map<string, string>, media: Files): boolean {
    const { bench } = this;
    // A picture or a WAD of a known name is a new version. A map of one is not, unless the game lacks it.
    const wanted = (path: string) =>
      bench.report.files.find((own) => baseName(own) === baseName(path) && !bench.project.texts.has(own));
    const [all, folder] = [[...texts.keys(), ...media.keys()], folderOf(bench.levelPath())];
    const isOther = ([path, bytes]: [string, Bytes]) =>
      wadSort(bytes) && !bench.project.media.has(wanted(path) ?? "");
    const isMissed = !bench.isPlayable();
    if (![...texts.keys()].every(wanted) || !all.some(wanted) || (!isMissed && [...media].some(isOther)))
      return false;
    const place = (path: string) => {
      const own = wanted(path);
      return own && !own.startsWith("/") ? own : folder + path;
    };
    const placed = <Content>(files: Map<string, Content>) =>
      new Map([...files].map(([path, it]) => [place(path), it]));
    const spare = new Map([...media].filter(([path]) => !wanted(path)));
    bench.add(placed(texts), placed(new Map([...media].filter(([path]) => !spare.has(path)))));
    bench.arrange();
    notify(`Added ${all.map(baseName).join(", ")}.`);
    this.finish(new Map([...this.tray, ...spare]), spare);
    return true;
  }

  /** A lone map takes what it names from the tray, and a sky from there or from its own files. */
  private async begin(name: string, project: Project, isLoose: boolean): Promise<void> {
    const { bench, tray } = this;
    await this.open((await store.create(name, project)).name);
    this.tray = new Map();
    bench.arrange();
    if (!isLoose) return;
    const isSought = (path: string) => bench.report.files.some((own) => baseName(own) === baseName(path));
    const isHeld = (path: string) =>
      [...bench.project.media.keys()].some((own) => baseName(own) === baseName(path));
    const brought = new Map([...tray].filter(([path]) => isSought(path) && !isHeld(path)));
    if (brought.size) bench.add(new Map(), brought);
    bench.arrange();
    // What lies unused in a project's folder was not dropped to be a sky.
    const loose = [...project.media].filter(([path]) => !path.includes("/"));
    this.finish(new Map([...tray, ...loose].filter(([path]) => !isSought(path))), new Map());
  }

  /** Looks for a sky among some spare files, once the level plays. `extra` are to be added in any case. */
  private finish(spare: Files, extra: Files): void {
    const { bench, decorator } = this;
    const sky = decorator.skyAmong(spare);
    const rest = [...extra].filter(([path]) => !sky?.has(path));
    if (rest.length)
      bench.add(new Map(), new Map(rest.map(([path, it]) => [folderOf(bench.levelPath()) + path, it])));
    this.tray = sky && !bench.isPlayable() ? sky : new Map();
    if (sky && bench.isPlayable()) decorator.decorate(sky);
  }

  /** Each map gets an entry, with the files that it uses. Of texts that only might be maps, those that load do. */
  private async beginEach(all: Project, mains: string[]): Promise<void> {
    const names: string[] = [];
    for (const [place, main] of mains.entries()) {
      notify(`Reading ${place + 1} of ${mains.length} maps…`);
      const [project, title, isSound] = await this.partFor({ ...all, main });
      if (!isSound && !MAP.test(main)) continue;
      const entry = await store.create(baseName(main), project);
      await entry.entitle(title);
      names.push(entry.name);
    }
    await this.open(names[0] ?? (await store.create(mains[0] ?? all.main, all)).name);
    if (names.length > 1) notify(`Each of the ${names.length} maps is now in the list of projects.`);
  }

  private async partFor(whole: Project): Promise<[Project, title: string, isSound: boolean]> {
    if (!whole.texts.has(whole.main)) return [usedPart(whole, []), "", true];
    let [project, report] = [whole, await this.bench.reviewer.review(whole)];
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const next = arranged(project, report?.files ?? []);
      if (!next) break;
      [project, report] = [next, await this.bench.reviewer.review(next)];
    }
    const isSound = report?.problems.every(({ severity }) => severity !== "error") ?? false;
    // A map with an error may not have asked for all that it names.
    const text = project.texts.get(project.main) ?? "";
    const named = [...project.media.keys()].filter((path) => !isSound && text.includes(baseName(path)));
    return [usedPart(project, [...(report?.files ?? []), ...named]), report?.name ?? "", isSound];
  }
}

/** Whether the project plays a PWAD with no IWAD. */
export function lacksIwad(bench: Bench): boolean {
  const used = [...bench.withIwads(bench.project).media].filter(([path]) =>
    bench.report.files.includes(path),
  );
  const sorts = used.map(([, bytes]) => wadSort(bytes));
  return sorts.includes("PWAD") && !sorts.includes("IWAD");
}

/** Shows a line before work that keeps the page from drawing. */
export async function pause(text: string): Promise<void> {
  notify(text);
  await new Promise((done) => setTimeout(done, 50));
}

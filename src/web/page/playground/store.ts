// The entries in the list, and keeping them in the browser. All tabs share the store: each writes only
// what it has changed, into what is there at that moment, and tells the others.

import { createStore, promisifyRequest as done } from "idb-keyval";
import type { Bytes } from "../player/engine";
import { askToPersist, type Locker, OWN_PREFIX, stored } from "../player/saves";
import { areAlike, mergedProject, mergedText } from "./merge";
import { copyOf, EXAMPLE_NAMES, example, type Project } from "./project";

const TEXTS = "skycaster texts of ";
const MEDIA = "skycaster media of ";
const TITLE = "skycaster title of ";
const IWAD = "skycaster iwad ";
const LAST = "skycaster last project";
const DRAFTS = "skycaster draft ";

/** What lies under `TEXTS`. The media lie apart, since this is written on each key. */
interface Card {
  main: string;
  texts: Map<string, string>;
  /** Examples, and the entries of version 1.1, have none and go by their names. */
  id?: string;
  /** It changes whenever the media do. */
  mediaMark?: string;
}

/** Edits that were not yet in the store as their page closed. Each file has its text at three moments. */
interface Draft {
  name: string;
  id?: string;
  files: { path: string; base: string; sent?: string; own: string }[];
}

const database = createStore("keyval-store", "keyval");
const channel = new BroadcastChannel("skycaster projects");
/** Those that this tab has opened. They stay, so that nothing is lost by looking at another. */
const entries = new Set<Entry>();

export const listeners = {
  /** Another tab has changed an entry's files. */
  onFollow(_entry: Entry): void {},
  /** An entry may have come or gone. */
  onList(): void {},
  /** Whether the browser has refused any entry's last changes. */
  onKeeping(_isRefused: boolean): void {},
};

function unique(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function freeName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted} (${number})`;
  return name;
}

async function namesIn(store: IDBObjectStore): Promise<string[]> {
  const keys = (await done(store.getAllKeys())).map(String);
  return [...EXAMPLE_NAMES, ...keys.flatMap((key) => (key.startsWith(TEXTS) ? key.slice(TEXTS.length) : []))];
}

/** Its result comes only once all that it wrote is safe. */
async function transact<Result>(deed: (store: IDBObjectStore) => Promise<Result>): Promise<Result> {
  return database("readwrite", async (store) => {
    const undo = (failure: unknown) => {
      store.transaction.abort();
      throw failure;
    };
    return (await Promise.all([deed(store).catch(undo), done(store.transaction)]))[0];
  });
}

export class Entry {
  /** As this tab has it. Whoever changes it then calls `sync`. */
  project: Project;
  /** The last version that could be played. */
  lastGood?: Project;
  title?: string;
  /** The version that is on its way to the store. */
  private sent?: Project;
  private isRefused = false;
  private queue = Promise.resolve();
  private readonly draftKey = DRAFTS + unique();

  /** `base` is the version that the store last had, if it has had any. */
  constructor(
    public name: string,
    project: Project,
    private base: Project | undefined,
    readonly id?: string,
    private mediaMark?: string,
  ) {
    this.project = copyOf(project);
    entries.add(this);
  }

  /** Notes its game's name, for the list. An example keeps its own. */
  async entitle(title: string): Promise<void> {
    if (title === this.title || example(this.name)) return;
    this.title = title;
    await transact(async (store) => store.put(title, TITLE + this.name)).catch(() => {});
    channel.postMessage(this.name);
    listeners.onList();
  }

  /** Whether it has not been deleted or reset. */
  isListed(): boolean {
    return entries.has(this);
  }

  locker(): Locker {
    const game = this.id ?? this.name;
    return {
      game,
      prefix: `skycaster saves of ${JSON.stringify(game)} `,
      inherits: this.id ? undefined : OWN_PREFIX,
    };
  }

  private isKept(): boolean {
    return this.base !== undefined && areAlike(this.base, this.project);
  }

  /** Writes this tab's changes, and takes in those of the others. */
  sync(): Promise<void> {
    this.queue = this.queue
      .then(() => this.exchange())
      .then(
        () => false,
        () => !this.isKept(),
      )
      .then((isRefused) => {
        [this.isRefused, this.sent] = [isRefused, undefined];
        Entry.tellRefusals();
      });
    return this.queue;
  }

  private static tellRefusals(): void {
    listeners.onKeeping([...entries].some((entry) => entry.isRefused));
  }

  private async exchange(): Promise<void> {
    if (!this.isListed()) return;
    const [own, isChanged] = [copyOf(this.project), !this.isKept()];
    this.sent = own;
    const result = await transact((store) => this.meet(store, own, isChanged));
    if (!result) {
      if (this.isKept()) entries.delete(this);
      return listeners.onList();
    }
    // The user may have typed on meanwhile.
    const [before, after] = [this.project, mergedProject(own, this.project, result.project)];
    const isRenamed = result.name !== this.name;
    [this.name, this.base, this.mediaMark] = [result.name, result.project, result.mediaMark];
    if (isRenamed) listeners.onList();
    if (isChanged) {
      channel.postMessage(this.name);
      askToPersist();
      this.dropDraft();
    }
    if (!areAlike(before, after)) {
      this.project = after;
      listeners.onFollow(this);
    }
  }

  /** Gives the entry as the store then has it. One that is not there is put there only if it has changes. */
  private async meet(store: IDBObjectStore, own: Project, isChanged: boolean) {
    let { name, base, mediaMark } = this;
    const card: Card | undefined = await done(store.get(TEXTS + name));
    let theirs = card ? undefined : example(name);
    if (card && base && card.id === this.id) {
      const media = card.mediaMark === mediaMark ? base.media : await mediaIn(store, name);
      theirs = { main: card.main, texts: card.texts, media };
    }
    if (!theirs && !isChanged) return undefined;
    if (!theirs) name = freeName(name, await namesIn(store));
    const project = theirs && base ? mergedProject(base, own, theirs) : own;
    mediaMark = card?.mediaMark;
    if (!theirs || !areAlike(project, { ...project, media: theirs.media })) {
      mediaMark = unique();
      store.put(project.media, MEDIA + name);
    }
    const { main, texts } = project;
    if (isChanged) store.put({ main, texts, id: this.id, mediaMark } satisfies Card, TEXTS + name);
    return { name, project, mediaMark };
  }

  /** Notes its edits where a write takes no time. It says whether nothing would now be lost with the page. */
  noteDraft(): boolean {
    const { base, project, name, id } = this;
    if (this.isKept()) return true;
    const changed = [...project.texts].filter(([path, own]) => own !== base?.texts.get(path));
    if (!base || !areAlike(project, { ...base, texts: new Map([...base.texts, ...changed]) })) return false;
    const file = ([path, own]: [string, string]) => {
      return { path, own, base: base.texts.get(path) ?? "", sent: this.sent?.texts.get(path) };
    };
    try {
      localStorage.setItem(
        this.draftKey,
        JSON.stringify({ name, id, files: changed.map(file) } satisfies Draft),
      );
      return true;
    } catch {
      return false;
    }
  }

  private dropDraft(): void {
    if (stored(this.draftKey).length) localStorage.removeItem(this.draftKey);
  }

  /** An example goes back to how it came. Any other goes, with its saved games. */
  async forget(): Promise<void> {
    entries.delete(this);
    await this.queue;
    Entry.tellRefusals();
    this.dropDraft();
    const { prefix } = this.locker();
    if (!example(this.name)) for (const [name] of stored(prefix)) localStorage.removeItem(prefix + name);
    await transact(async (store) => {
      const card: Card | undefined = await done(store.get(TEXTS + this.name));
      if (card?.id === this.id) for (const kind of [TEXTS, MEDIA, TITLE]) store.delete(kind + this.name);
    });
    channel.postMessage(this.name);
  }
}

async function mediaIn(store: IDBObjectStore, name: string): Promise<Map<string, Bytes>> {
  return (await done(store.get(MEDIA + name))) ?? new Map();
}

function opened(name: string): Entry | undefined {
  return [...entries].find((entry) => entry.name === name);
}

/** Where storage is switched off nothing was kept, and the first change says so. */
export async function names(): Promise<string[]> {
  const kept = await transact(namesIn).catch(() => EXAMPLE_NAMES);
  return [...new Set([...kept, ...[...entries].map(({ name }) => name)])];
}

/** Each entry's name, with what the list calls it: its game's name, and its own too where that is not enough. */
export async function labels(): Promise<[name: string, label: string][]> {
  const all = await names();
  const read = (store: IDBObjectStore) => Promise.all(all.map((name) => done(store.get(TITLE + name))));
  const kept = await transact(read).catch(() => []);
  const titles = all.map((name, place): string => kept[place] || opened(name)?.title || name);
  const isShared = (title: string) => titles.indexOf(title) !== titles.lastIndexOf(title);
  return all.map((name, place) => {
    const title = titles[place] ?? name;
    return [
      name,
      isShared(title) && !name.startsWith(title) ? `${title} (${name})` : isShared(title) ? name : title,
    ];
  });
}

/** The IWADs that the user has given, by their files' names. Every PWAD may use them. */
export async function iwads(): Promise<Map<string, Bytes>> {
  const read = async (store: IDBObjectStore) => {
    const keys = (await done(store.getAllKeys())).map(String).filter((key) => key.startsWith(IWAD));
    return Promise.all(
      keys.map(async (key) => [key.slice(IWAD.length), await done(store.get(key))] as const),
    );
  };
  return new Map(await transact(read).catch(() => []));
}

/** With no bytes, it is forgotten. */
export async function keepIwad(name: string, bytes?: Bytes): Promise<void> {
  await transact(async (store) => (bytes ? store.put(bytes, IWAD + name) : store.delete(IWAD + name)));
}

/** As it was left. An example that has not been changed is not kept, so it is always the latest. */
export async function load(name: string): Promise<Entry | undefined> {
  await opened(name)?.sync();
  const read = async (store: IDBObjectStore) => {
    const card: Card | undefined = await done(store.get(TEXTS + name));
    return card && { ...card, media: await mediaIn(store, name) };
  };
  const kept = opened(name) ? undefined : await transact(read).catch(() => undefined);
  const project = kept ?? example(name);
  return opened(name) ?? (project && new Entry(name, project, project, kept?.id, kept?.mediaMark));
}

/** It takes a free name, so that it replaces no one's work. */
export async function create(wanted: string, project: Project): Promise<Entry> {
  const entry = new Entry(freeName(wanted, await names()), project, undefined, unique());
  await entry.sync();
  return entry;
}

/** Takes in the edits that closing pages have left. */
export async function recoverDrafts(): Promise<void> {
  for (const [key, text] of stored(DRAFTS)) {
    const { name, id, files }: Draft = JSON.parse(text);
    const entry = await load(name);
    // Another tab may have taken it in meanwhile.
    if (!entry || entry.id !== id || localStorage.getItem(DRAFTS + key) === null) continue;
    for (const { path, base, sent, own } of files) {
      const theirs = entry.project.texts.get(path) ?? "";
      entry.project.texts.set(path, mergedText(theirs === sent ? sent : base, own, theirs));
    }
    localStorage.removeItem(DRAFTS + key);
    entry.noteDraft();
    await entry.sync();
  }
}

/** The entry that this tab had open, or for a new tab the last that any opened. */
export async function last(): Promise<string | undefined> {
  return history.state?.entry ?? transact((store) => done(store.get(LAST))).catch(() => undefined);
}

export async function keepLast(entry: string): Promise<void> {
  history.replaceState({ entry }, "");
  await transact(async (store) => store.put(entry, LAST)).catch(() => {});
}

channel.onmessage = async ({ data }) => {
  await opened(data)?.sync();
  listeners.onList();
};
// A tab that was frozen has missed its messages.
document.addEventListener("visibilitychange", () => {
  for (const entry of entries) entry.sync();
});
for (const type of ["beforeunload", "pagehide"]) {
  addEventListener(type, (event) => {
    const areSafe = [...entries].map((entry) => entry.noteDraft());
    if (areSafe.includes(false)) event.preventDefault();
  });
}

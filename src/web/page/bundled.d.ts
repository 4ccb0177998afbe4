// What `bundle.js` provides.

/** The size of skycaster.wasm. A server that compresses it does not tell. */
declare const WASM_BYTES: number;

/** The text of each TOML file in the project's `maps`, by its path from there. */
declare const MAPS: Record<string, string>;

/** Bundling puts a digest of the source here. */
export const BUILD = "not-bundled";

/** A branch with one of these names is the trunk, as is origin's default branch. */
export const TRUNK_NAMES = ["main", "master", "develop", "trunk"];

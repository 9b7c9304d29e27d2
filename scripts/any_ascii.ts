// Half a megabyte of tables, which the bundles share and load only for a title that needs them.
export { default } from "any-ascii";

// The text lies in the plugin, whose mod can import nothing from outside it.
export { BRIEF } from "../../plugin/hooks/brief.ts";

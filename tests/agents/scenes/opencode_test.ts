import { OPENCODE } from "../../support/other_agents.ts";
import { playScenes } from "../../support/scenes.ts";

playScenes(OPENCODE);

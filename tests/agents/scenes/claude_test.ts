import { CLAUDE } from "../../support/every_agent.ts";
import { playScenes } from "../../support/scenes.ts";

playScenes(CLAUDE);

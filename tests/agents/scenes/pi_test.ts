import { PI } from "../../support/other_agents.ts";
import { playScenes } from "../../support/scenes.ts";

playScenes(PI);

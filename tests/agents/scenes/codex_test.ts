import { CODEX } from "../../support/other_agents.ts";
import { playScenes } from "../../support/scenes.ts";

playScenes(CODEX);

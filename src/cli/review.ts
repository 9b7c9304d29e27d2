import { command } from "./terminal.ts";

export const reviewCommand = command("review", "List the memory that needs a look, worst first", "review");

export interface SetupOptions {
  permissions: boolean;
  statusLine: boolean;
}

/** What `setup` and `doctor` ask of an agent. */
export interface Installer {
  /** Whether the agent's program is on this machine. It is not run. */
  isPresent(): boolean;
  /** Whether the user has connected it to ThreadMind, however long ago and whether or not that still works. */
  isSetUp(cwd: string): boolean;
  planSetup(options: SetupOptions): SetupStep[] | Promise<SetupStep[]>;
  /** This works without the agent's program. */
  planUninstall(): SetupStep[];
  /** What the user does next. */
  nextStep: string;
  /** What is wrong with the settings that `setup` can't put right. */
  warnings(): string[];
  examine(cwd: string): Promise<Checked[]>;
}

/** One change, described before it is made. */
export interface SetupStep {
  description: string;
  /** For a step that the user may decline on its own. */
  question?: string;
  run(): void | Promise<void>;
}

/** What `doctor` says of one thing. A problem has a fix. */
export interface Diagnosis {
  text: string;
  fix?: string;
}

export interface Checked extends Diagnosis {
  topic: string;
}

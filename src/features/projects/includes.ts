import { relative } from "pathe";
import { isPersonal, type PersonalAudience } from "../../model/audience.ts";
import { type Caller, directoriesOf } from "../../session/caller.ts";
import { placesOfIncluded } from "../../store/included.ts";
import { shownPath, type Store } from "../../store/locate.ts";
import { PERSONAL_PROJECT } from "../../store/personal/folder.ts";
import { projectPath, updateProject } from "../../store/projects.ts";
import { canonical, pathFrom } from "../../util/paths.ts";
import { Problem, refusalFor } from "../../util/problem.ts";
import { excerpt, joinLines, plural } from "../../util/text.ts";
import { includedNeighbour } from "../../view/sources/included.ts";
import { inMemory } from "../../workspace/open.ts";
import { type PersonalWriter, withPersonalWriter } from "../../workspace/personal.ts";
import { writing } from "../../workspace/writer.ts";

export interface IncludeRequest {
  /** From the caller's directory. */
  folder: string;
  for?: "team" | PersonalAudience;
  remove?: boolean;
}

/** Where a list of included folders is kept. */
interface IncludeList {
  folders: readonly string[];
  /** Says what it wrote. */
  write(folders: string[]): string;
}

/** Adds another store's `main` to what holds here, or takes it out again. */
export function include(caller: Caller, { folder, for: audience, remove }: IncludeRequest): Promise<string> {
  return writing(caller, (writer) =>
    withPersonalWriter(writer, (personal) => {
      const { store } = writer.workspace;
      const place = pathFrom(canonical(directoriesOf(caller)[0]!), folder).replace(/\/\.threadmind$/, "");
      const recorded = isPersonal(audience) ? place : relative(store.root, place);
      const count = remove ? 0 : countIn(store, place, folder);
      const list = isPersonal(audience) ? personalList(personal, audience) : projectList(personal);
      const others = list.folders.filter((each) => each !== folder && !placesOfIncluded(store, each).includes(place));
      const wasThere = others.length < list.folders.length;
      if (remove && !wasThere) {
        throw new Problem(
          `${excerpt(folder)} is not included for ${audience ?? "team"}.`,
          "`threadmind include` lists what is.",
        );
      }
      if (remove) return joinLines(`${excerpt(folder)} is no longer included.`, list.write(others));
      if (wasThere) return `${excerpt(folder)} is included already.`;
      return joinLines(
        `Included ${excerpt(recorded)}, read-only: ${plural(count, "item")}.`,
        list.write([...others, recorded]),
      );
    }), { needsProject: !isPersonal(audience) });
}

export function listIncludes(caller: Caller): string {
  return inMemory(caller, ({ catalog, project }) => {
    const lines = catalog.stored.neighbours.filter(({ kind }) => kind === "included").map(({ name, faults }) => {
      const whose = project.includes?.includes(name) ? "the team's" : "your own";
      return joinLines(`${name} (${whose})`, ...faults.map((fault) => `  ${fault}`));
    });
    return joinLines(...lines) || "Nothing is included.";
  });
}

/** Refuses what has no memory to give. */
function countIn(store: Store, place: string, given: string): number {
  if (canonical(place) === store.root) throw new Problem("A project can't include itself.", "Name another folder.");
  const { documents, faults } = includedNeighbour(store, place).read();
  if (!documents.length && faults.length) throw new Problem(`${excerpt(given)} can't be included.`, faults[0]);
  return documents.length;
}

function projectList({ beside: { workspace: { store, project } } }: PersonalWriter): IncludeList {
  if (project.damage) throw refusalFor(project.damage);
  return {
    folders: project.includes ?? [],
    write(includes) {
      updateProject(store, project.id, { includes: includes.length ? includes : undefined });
      return `Wrote ${shownPath(store, projectPath(store, project.id))}.`;
    },
  };
}

function personalList(personal: PersonalWriter, audience: PersonalAudience): IncludeList {
  const { store, project } = personal.writer.workspace;
  personal.threadFor(audience);
  return {
    folders: audience === "me" ? personal.repository().includes : project.includes ?? [],
    write(includes) {
      if (audience === "me") personal.repository({ includes });
      else updateProject(store, PERSONAL_PROJECT, { includes });
      return `Wrote ${projectPath(store, PERSONAL_PROJECT)}.`;
    },
  };
}

import type { EngineInterface, RenderElement, RenderInput } from "claude-code";
import { ask } from "./executable.ts";

export const PANE = "threads";
/** In a narrow terminal it would get a third of the height, too little for the threads and a page of items. */
export const PANE_ROWS = 20;

const view = { page: 0, unfolded: false };

export function resetPane(): void {
  Object.assign(view, { page: 0, unfolded: false });
}

export async function drawPane($: EngineInterface, e: RenderInput<"Pane">): Promise<RenderElement> {
  const { Box, Button, Text } = $.ui.resolve(e);
  const size = { columns: e.props.bodyColumns - 2, rows: e.props.scroll?.bodyRows };
  const tree = await ask($, "mod-tree", { ...size, page: view.page, unfolded: `${view.unfolded}` });
  if (!tree) {
    return <Text>No threads to show. /thread-mind:init starts a project; `threadmind doctor` finds faults.</Text>;
  }
  return (
    <Box flexDirection="column" paddingX={1}>
      <Text bold wrap="truncate-end">{tree.title}</Text>
      {tree.rows.map(({ id, prefix, label, isActive, isOpen }) => (
        <Box key={`row-${id}`}>
          <Text dimColor>{prefix}</Text>
          <Button
            key={`thread-${id}`}
            plain
            label={label}
            dimColor={!isOpen}
            autoFocus={isActive || undefined}
            onPress={() => choose($, id)}
          />
          {isActive && (
            <Box marginLeft={1}>
              <Text color="green">← active</Text>
            </Box>
          )}
        </Box>
      ))}
      {tree.fold && (
        <Button
          key="fold"
          plain
          dimColor
          label={tree.fold}
          onPress={() => show($, { unfolded: !view.unfolded })}
        />
      )}
      {tree.items && <Text bold wrap="truncate-end">{tree.items.heading}</Text>}
      {tree.items?.lines.map(({ text, isGiven }, i) => (
        <Text key={`item-${i}`} dimColor={!isGiven} wrap="truncate-end">{text}</Text>
      ))}
      {tree.items?.next && (
        <Button
          key="more"
          plain
          dimColor
          label={tree.items.next}
          onPress={() => show($, { page: view.page + 1 })}
        />
      )}
      <Text dimColor>{[...tree.remarks, "Tab moves · Enter chooses · Esc closes"].join("\n")}</Text>
    </Box>
  );
}

function show($: EngineInterface, change: Partial<typeof view>): void {
  Object.assign(view, change);
  $.ui.invalidate("ui.render");
}

async function choose($: EngineInterface, thread: string): Promise<void> {
  const reply = await ask($, "mod-switch", { thread });
  await $.ui.close({ id: PANE });
  $.ui.log(reply?.message ?? `Could not switch to ${thread}. \`threadmind doctor\` says why.`);
  $.ui.invalidate("ui.render");
}

import type { EngineInterface, RenderElement, RenderInput } from "claude-code";
import { ask } from "./executable.ts";

export const PANE = "threads";

export async function drawPane($: EngineInterface, e: RenderInput<"Pane">): Promise<RenderElement> {
  const { Box, Button, Text } = $.ui.resolve(e);
  const tree = await ask($, "mod-tree", { columns: e.props.bodyColumns - 2 });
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
      <Text dimColor>{["", ...tree.remarks, "Tab moves · Enter switches · Esc closes"].join("\n")}</Text>
    </Box>
  );
}

async function choose($: EngineInterface, thread: string): Promise<void> {
  const reply = await ask($, "mod-switch", { thread });
  await $.ui.close({ id: PANE });
  $.ui.log(reply?.message ?? `Could not switch to ${thread}. \`threadmind doctor\` says why.`);
  $.ui.invalidate("ui.render");
}

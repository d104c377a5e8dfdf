// Written by `cidx install --hooks`: passes OpenCode's events to `cidx hook`, and adds what it says to the context.
import { execFile } from "node:child_process";

const [program, ...words] = ["cidx", "hook"];

const ask = (event) =>
  new Promise((resolve) => {
    const child = execFile(program, words, { timeout: 15000 }, (_, output) => {
      try {
        resolve(JSON.parse(output).hookSpecificOutput.additionalContext);
      } catch {
        resolve("");
      }
    });
    child.stdin.on("error", () => {}).end(JSON.stringify(event));
  });

export const Cidx = async ({ directory: cwd }) => {
  let opening = "";
  return {
    "experimental.chat.system.transform": async (_, output) => {
      opening ||= await ask({ hook_event_name: "SessionStart", cwd });
      if (opening) output.system.push(opening);
    },
    "tool.execute.after": async ({ tool, args }, output) => {
      if (!["grep", "bash", "edit", "write", "multiedit", "patch", "apply_patch"].includes(tool)) return;
      const said = await ask({ hook_event_name: "PostToolUse", cwd, tool_name: tool, tool_input: args });
      if (said) output.output += `\n\n${said}`;
    },
  };
};

// An editor made of the official SDK's client. Its argument is the `snotra` program.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";

const { agent, client } = acp.methods;
const place = { cwd: process.cwd(), mcpServers: [] };
const say = (sessionId, text) => ({ sessionId, prompt: [{ type: "text", text }] });
let updates = [];
let onUpdate = () => {};
const asked = [];
const text = (kind) => updates.filter((update) => update.sessionUpdate === kind).map((update) => update.content.text).join("");

async function connected(work) {
  const snotra = spawn(process.argv[2], ["acp"], { stdio: ["pipe", "pipe", "inherit"] });
  const result = await acp
    .client({ name: "editor" })
    .onNotification(client.session.update, ({ params }) => {
      updates.push(params.update);
      onUpdate(params.update);
    })
    .onRequest(client.session.requestPermission, ({ params }) => {
      asked.push(params.toolCall);
      const { optionId } = params.options.find((option) => option.kind === "allow_once");
      return { outcome: { outcome: "selected", optionId } };
    })
    .connectWith(acp.ndJsonStream(Writable.toWeb(snotra.stdin), Readable.toWeb(snotra.stdout)), async (editor) => {
      await editor.request(agent.initialize, { protocolVersion: acp.PROTOCOL_VERSION, clientCapabilities: {} });
      return work(editor);
    });
  snotra.stdin.end();
  await new Promise((resolve) => snotra.once("exit", resolve));
  return result;
}

const sessionId = await connected(async (editor) => {
  const { sessionId, modes } = await editor.request(agent.session.new, place);
  assert.deepEqual(modes.availableModes.map((mode) => mode.id), ["smart", "ask", "auto"]);
  await assert.rejects(editor.request(agent.session.setMode, { sessionId, modeId: "auto" }), /confirmation/);
  await editor.request(agent.session.setMode, { sessionId, modeId: "ask" });

  assert.equal((await editor.request(agent.session.prompt, say(sessionId, "Go."))).stopReason, "end_turn");
  assert.equal(text("agent_message_chunk"), "One moment. Done.");
  assert.deepEqual(asked.map((call) => call.kind), ["edit", "execute"]);
  assert.equal(asked[0].content[0].newText, "fancy\n");
  assert.equal(updates.filter((update) => update.status === "completed").length, 2);

  onUpdate = (update) => update.content?.text === "Well" && editor.notify(agent.session.cancel, { sessionId });
  assert.equal((await editor.request(agent.session.prompt, say(sessionId, "More."))).stopReason, "cancelled");
  return sessionId;
});

[updates, onUpdate] = [[], () => {}];
await connected(async (editor) => {
  assert.equal((await editor.request(agent.session.list, place)).sessions[0].sessionId, sessionId);
  assert.equal((await editor.request(agent.session.load, { sessionId, ...place })).modes.currentModeId, "ask");
  assert.equal(text("user_message_chunk"), "Go.More.");
});
console.log("all as expected");

// VS Code starts a language server only through an extension. This one does nothing else.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const server = { command: workspace.getConfiguration("riad").get("command"), args: ["lsp"] };
  client = new LanguageClient("riad", "Riad", server, { documentSelector: [{ scheme: "file", language: "yaml" }] });
  return client.start();
};

exports.deactivate = () => client?.stop();

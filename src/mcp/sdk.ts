// The SDK's export map finds declarations only for names without an extension, and code only for names with one.
// @ts-types="@modelcontextprotocol/sdk/types"
export * from "@modelcontextprotocol/sdk/types.js";
export { Server } from "@modelcontextprotocol/sdk/server";

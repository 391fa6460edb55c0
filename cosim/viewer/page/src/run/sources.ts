// Where answers come from: the server's socket, or the report's own file.
import { unpack, withArrays } from "./packets";
import type { Frame, Progress, Signal, Source, Trace } from "./types";

interface Reply {
  id?: number;
  answer?: unknown;
  error?: string;
  lost?: boolean;
}

export class SocketSource implements Source {
  onLostControls = () => {};
  private socket?: WebSocket;
  private opened?: Promise<unknown>;
  private waiting = new Map<number, (reply: Reply) => void>();
  private asked = 0;
  private generation = -1;
  private revision = -1;

  async progress(moments = 0, events = 0, lines = 0) {
    const { revision } = this;
    const news = await this.ask<Progress>("progress", { moments, events, lines, revision });
    this.generation = news?.generation ?? this.generation;
    this.revision = news?.revision ?? this.revision;
    return news;
  }

  frame(frame: number) {
    return this.ask<Frame>("frame", { frame });
  }

  signal(name: string, start?: number, end?: number) {
    return this.ask<Signal>("signal", { name, start, end });
  }

  trace(signals: string[]) {
    return this.ask<Trace>("trace", { signals });
  }

  /** For what has no answer. If the connection is down or choked it is not queued: false. */
  tell(message: object) {
    const socket = this.socket;
    if (socket?.readyState !== WebSocket.OPEN || socket.bufferedAmount > 8192) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  private async ask<T>(ask: string, details: object): Promise<T | null> {
    const id = this.asked++;
    const question = JSON.stringify({ ask, id, generation: this.generation, ...details });
    const replied = new Promise<Reply>((resolve) => this.waiting.set(id, resolve));
    this.opened ??= this.connect();
    void this.opened.then(() => this.socket?.send(question));
    const reply = await replied;
    if (reply.error) throw new Error(reply.error);
    return reply.answer as T | null;
  }

  private connect() {
    const socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onmessage = async ({ data }) => {
      const reply = (await unpack(data)) as Reply;
      if (reply.lost) this.onLostControls();
      this.waiting.get(reply.id ?? -1)?.(reply);
      this.waiting.delete(reply.id ?? -1);
    };
    socket.onclose = () => {
      this.socket = this.opened = undefined;
      this.onLostControls();
      for (const answer of this.waiting.values()) answer({ error: "cosim no longer answers." });
      this.waiting.clear();
    };
    return new Promise((resolve) => (socket.onopen = resolve));
  }
}

export class EmbeddedSource implements Source {
  private answers = JSON.parse(textOf("answers"));
  private arrays = textOf("arrays").split(" ");

  progress = () => this.inflated<Progress>(this.answers.progress);
  frame = (frame: number) => this.inflated<Frame>(this.answers.frames[frame]);
  signal = (name: string) => this.inflated<Signal>(this.answers.signals[name]);
  trace = (signals: string[]) => this.inflated<Trace>(this.answers.traces[signals.join()]);

  private inflated<T>(tree: unknown) {
    return withArrays(tree ?? null, (number) => {
      const text = atob(this.arrays[number]);
      const bytes = new Uint8Array(text.length);
      for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
      const stream = new Response(bytes).body!.pipeThrough(new DecompressionStream("deflate"));
      return new Response(stream).arrayBuffer();
    }) as Promise<T | null>;
  }
}

function textOf(id: string) {
  return document.getElementById(id)!.textContent!;
}

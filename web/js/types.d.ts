export type Point = [number, number];
export type Box = [left: number, top: number, width: number, height: number];

/** Where the engine's files are, from the site's root. */
export interface Manifest {
  runtime: string;
  lock: object;
  /** The standard library, with micropip. */
  library: string;
  wheels: string[];
  /** The wheels of each part that is installed on demand. */
  parts: Record<string, string[]>;
  /** `packed` is a script that carries the same bytes. */
  files: Record<string, { size: number; packed: string }>;
}

/** The little of that which a page needs. */
export interface PageManifest {
  worker: string;
  packedWorker: string;
  largestFile: number;
}

export interface Setup {
  root: string;
  /** The worker's path, which changes with any of the engine's files. */
  build: string;
  isPacked: boolean;
  isRetry: boolean;
}

/** A scene to open: a file, or the part of a link after `#`. */
export type Source = ({ name: string; blob: Blob } | { link: string; blob?: undefined }) & {
  side?: string | null;
  step?: string | null;
  /** The address from which the files that it names are found. */
  base?: string;
};

export interface Judgement {
  met: boolean;
  reply: string | null;
  unmet: string;
}

export interface Tool {
  name: string;
  prompt: string;
  brush: boolean;
  span: boolean;
  /** Whether a piece that it drags goes by the pointer's whole way, and not straight to its end. */
  walks: boolean;
}

/** The part of a frame that follows a drag. Both are made by eyeline/widget/frames.py. */
export interface Sketch {
  box: Box;
  description: string;
  layers: [name: string, key: string, markup: string | null][];
  parts: Record<string, string>;
  movable: string[];
  held: string | null;
  /** Whether it cut corners, because the pointer was moving. */
  isRough?: boolean;
}

export interface Frame extends Sketch {
  state: {
    script: string;
    position: string;
    step: number;
    tool: string | null;
    side: string | null;
    progress: { ending: string | null };
  };
  title: string;
  /** What a screen reader should hear of the gesture that led to it. */
  spoken: string;
  verdict: { text: string; tone: string } | null;
  tools: Tool[];
  /** Whether slow work, such as a shading, is still to be done. */
  isUnfinished: boolean;
  isFree: boolean;
  isAboutFog: boolean;
  hasUndo: boolean;
  isFrozen: boolean;
  rules: string;
  fragment: string;
  task: Judgement | null;
}

/** Read by eyeline/widget/gestures.py. */
export type Gesture = { type: string } & Record<string, unknown>;

export interface Reply {
  frame: Frame;
  record: object;
  text: string;
  error?: string;
  line?: number;
  /** The file of house rules that a scene cannot be opened without. */
  wanted?: string;
}

export type PageMessage =
  | { kind: "start"; setup: Setup }
  | { kind: "ping" }
  | { kind: "packed"; script: string; packed: string | null }
  | { kind: "request"; id: number; request: string; blobs: Blob[]; part?: string };

export type WorkerMessage =
  | { kind: "want"; script: string }
  | { kind: "progress"; loaded: number; total: number }
  | { kind: "ready" }
  | { kind: "pong" }
  | { kind: "died"; id: number }
  | { kind: "failed"; reason: string }
  | { kind: "reply"; id: number; text: string };

/** The little of a service worker's scope that is used. TypeScript's own types for it clash with those for pages. */
export interface ServiceScope {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options: object): Promise<{ url: string; postMessage(message: object): void }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: string,
    listener: (event: {
      request: Request;
      data: string;
      ports: MessagePort[];
      waitUntil(work: Promise<unknown>): void;
      respondWith(response: Promise<Response>): void;
    }) => void,
  ): void;
}

export interface Workings {
  /** The playground puts itself between the widget and the engine here. */
  ask(request: Record<string, unknown>, blobs?: Blob[]): Promise<Reply>;
  /** The frame on show. It holds all that fog hides. */
  readonly frame: Frame | undefined;
  /** The frame, once every edit made so far is in it. */
  settled(): Promise<Frame | undefined>;
  /** Whether the reader has made any that the engine is not there to answer. */
  hasWaitingEdits(): boolean;
  /** Shows a frame that the build made. Reset comes back to a fresh one. */
  showFrame(frame: Frame, isFresh: boolean, spoken?: string): void;
  /** As the `side` attribute, until the next frame that the build made. */
  holdTo(side: string): Promise<unknown>;
  /** Lights something on the map. With no term, the light goes out. */
  light(term?: string): void;
  open(source: Source): Promise<boolean>;
  openFiles(files: File[]): void;
}

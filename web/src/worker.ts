// The worker's script. One message is the compiled module. The others are requests, which wait for it.

import { instantiate } from "./instance";
import { messageOf } from "./protocol";

let provide: (module: WebAssembly.Module) => void;
const instance = new Promise<WebAssembly.Module>((resolve) => {
  provide = resolve;
}).then(instantiate);

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  if (typeof data !== "string") {
    provide(data);
    return;
  }
  instance.then(
    (answer) => answer(data, (message) => self.postMessage(message)),
    (error) => self.postMessage({ crash: messageOf(error) }),
  );
};

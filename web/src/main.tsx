import { render } from "preact";
import { App, followAddress } from "./App";
import "./style/index.css";

addEventListener("hashchange", followAddress);
followAddress();
render(<App />, document.getElementById("page")!);

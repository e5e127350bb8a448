import { translated } from "./preferences";

export const words = translated(
  {
    switchTheme: "Switch between dark and light",
    otherLanguage: "中文",
    signIn: "Sign in",
    token: "Token",
    askForToken: {
      view: "Open the link that the server printed when it started, or paste the view token.",
      admin: "These pages need the admin token.",
    },
    wrongToken: "That token does not open this page.",
    unreachable: "Waiting for the server…",
  },
  {
    switchTheme: "切换深色或浅色",
    otherLanguage: "EN",
    signIn: "登录",
    token: "令牌",
    askForToken: {
      view: "请打开服务器启动时输出的链接，或粘贴查看令牌。",
      admin: "这些页面需要管理员令牌。",
    },
    wrongToken: "该令牌无法打开此页面。",
    unreachable: "正在等待服务器…",
  },
);

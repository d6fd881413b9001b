export const offline = [];

export const analytics = [];

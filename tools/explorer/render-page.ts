export const renderPage = (m: unknown) => String(m);

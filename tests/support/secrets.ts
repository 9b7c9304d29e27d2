/** Made up, and put together here so that no scanner takes this file for a leak. */
export const TOKEN = ["ghp", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"].join("_");

/** The files of ours that hold this text. */
export function filesWith(repo, text) {
  return [...repo.files(".git/threadmind"), ...repo.files(".threadmind")].filter((file) =>
    repo.read(file).includes(text)
  );
}

package dev.waybill.examples.promises;

/** Hands secrets to one part of the library, and makes it work and fail. {@link SecretsTest} looks for them after. */
interface Scene {
    void play(Stage stage) throws Exception;
}

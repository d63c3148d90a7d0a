package dev.waybill.flow.internal.engine;

import dev.waybill.core.FileSet;
import dev.waybill.gitstate.GitStateStore;

/** A directory in which Terraform runs. */
public record Root(GitStateStore store, String destination, String directory) {
    /** Terraform destroys nothing in a root without files, so a shared root that a request leaves gets this one. */
    public static final FileSet KEEPER = FileSet.builder()
            .add(
                    "waybill.tf.json",
                    "{\n  \"//\": \"Keeps this root open, so that its last request can be destroyed.\"\n}\n")
            .build();
}

package dev.waybill.scheduling;

import dev.waybill.core.Choice;

/** How a {@link Destination}'s files are laid out in its directory: Kratix's {@code spec.filepath.mode}. */
public final class FilepathMode extends Choice {
    /** Each workload group has a directory of its own, named after its work. The default. */
    public static final FilepathMode NESTED_BY_METADATA = of("nestedByMetadata");

    /** Files go straight into the destination's directory, which is what a Terraform workspace needs. */
    public static final FilepathMode NONE = of("none");

    /** All files of all work are joined into one YAML file. */
    public static final FilepathMode AGGREGATED_YAML = of("aggregatedYAML");

    private FilepathMode(String value) {
        super(value);
    }

    /** Any mode, known here or not. A state store refuses to write a mode that it does not know. */
    public static FilepathMode of(String value) {
        return new FilepathMode(value);
    }
}

package dev.waybill.examples.bench.startup;

import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.pipeline.KratixSdk;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The founding pipeline, reading from and writing to the working directory in place of {@code /kratix}. */
final class ThreeLines {
    private ThreeLines() {}

    public static void main(String[] args) {
        KratixSdk sdk = KratixSdk.builder()
                .inputDir(Path.of("."))
                .metadataDir(Path.of("."))
                .build();
        String team = sdk.readResourceInput().getValue("spec.team").asString();
        sdk.writeDestinationSelectors(List.of(DestinationSelector.of(Map.of("workspace", team))));
    }
}

package dev.waybill.cli.internal.route;

import dev.waybill.gitstate.BucketStateStore;
import dev.waybill.gitstate.DeliveryOptions;
import dev.waybill.gitstate.MisplacedPolicy;
import dev.waybill.gitstate.StateStore;
import dev.waybill.pipeline.Resource;
import dev.waybill.scheduling.Destination;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where a command routes files to: the destinations, and the store that holds them. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class RouteOptions {
    @Option(
            names = "--destinations",
            required = true,
            paramLabel = "FILE",
            description = "Destination manifests, or a directory of them.")
    Path destinations;

    @Option(
            names = "--store",
            required = true,
            paramLabel = "URL",
            description = "The Git repository, or s3://BUCKET/PATH.")
    String url;

    @Option(names = "--delete", description = "Withdraws what was delivered.")
    public boolean delete;

    @Option(names = "--move", description = "Lets the files leave a destination that no longer matches.")
    boolean move;

    @Mixin
    StoreOptions storeOptions;

    /** The caller closes the store. */
    public StateStore openStore(Map<String, String> environment) throws IOException {
        return storeOptions.openAnyKind(url, environment);
    }

    /**
     * A store that is given on the command line stands for whichever the destinations name. But where only some of them
     * belong in a bucket, the others are kept out of it.
     */
    public List<Destination> destinationsIn(StateStore store) {
        List<Destination> all = Destination.readAll(destinations);
        if (store instanceof BucketStateStore
                && all.stream()
                        .allMatch(destination -> destination.stateStoreKind().isEmpty())) {
            return all.stream()
                    .map(destination -> destination.toBuilder()
                            .stateStoreKind("BucketStateStore")
                            .build())
                    .toList();
        }
        return all;
    }

    /** The options of a delivery for this request, if it is for one. */
    public DeliveryOptions deliveryOptions(@Nullable Resource request) {
        return storeOptions
                .options(request)
                .misplaced(move ? MisplacedPolicy.MOVE : MisplacedPolicy.REFUSE)
                .build();
    }
}

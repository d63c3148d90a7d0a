package dev.waybill.flow.internal.progress;

import dev.waybill.core.Value;
import dev.waybill.flow.internal.files.Footprint;
import dev.waybill.gitstate.StoredPlacement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One request's progress in one Terraform root. */
public final class RootProgress {
    public final String store;
    public final String destination;
    public final String directory;

    public Footprint footprint = new Footprint(Set.of(), Set.of());
    public List<String> outputs = List.of();

    /** The references of the request's secrets, by variable. */
    public Map<String, String> secrets = Map.of();

    /** Whether this or an earlier version of the request has secrets here. */
    public boolean involvesSecrets;

    /** Whether the request had files here before this call. */
    public boolean existed;

    public boolean leaving;
    public boolean changesFiles;

    /** Whether a run is needed though no commit will start one. */
    public boolean rerun;

    /** Those that a run must include; none until the commit. */
    public List<String> commits = List.of();

    /** The runner's, for a root of the request's own. A shared root's is not one request's to save. */
    public @Nullable String checkpoint;

    public RootProgress(String store, String destination, String directory) {
        this.store = store;
        this.destination = destination;
        this.directory = directory;
    }

    public boolean holds(StoredPlacement placement) {
        return directory.equals(placement.directory()) && destination.equals(placement.destination());
    }

    public boolean isSameRoot(RootProgress other) {
        return directory.equals(other.directory) && destination.equals(other.destination);
    }

    static RootProgress read(Value json) {
        RootProgress root = new RootProgress(
                json.get("store").asString(),
                json.get("destination").asString(),
                json.get("directory").asString());
        root.footprint = new Footprint(
                new TreeSet<>(json.get("files").asStringList()),
                new TreeSet<>(json.get("addresses").asStringList()));
        root.outputs = json.get("outputs").asStringList();
        root.secrets = json.get("secrets").asStringMap();
        root.involvesSecrets = json.get("involvesSecrets").asBoolean();
        root.existed = json.get("existed").asBoolean();
        root.leaving = json.get("leaving").asBoolean();
        root.changesFiles = json.get("changesFiles").asBoolean();
        root.rerun = json.get("rerun").asBoolean();
        root.commits = json.get("commits").asStringList();
        root.checkpoint = json.find("checkpoint").map(Value::asString).orElse(null);
        return root;
    }

    Value toValue() {
        return Value.emptyMap()
                .with("store", store)
                .with("destination", destination)
                .with("directory", directory)
                .with("files", footprint.files())
                .with("addresses", footprint.addresses())
                .with("outputs", outputs)
                .with("secrets", secrets)
                .with("involvesSecrets", involvesSecrets)
                .with("existed", existed)
                .with("leaving", leaving)
                .with("changesFiles", changesFiles)
                .with("rerun", rerun)
                .with("commits", commits)
                .with("checkpoint", checkpoint);
    }
}

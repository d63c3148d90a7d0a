package dev.waybill.tfe.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.testing.Seeds;
import dev.waybill.testkit.Fault;
import dev.waybill.tfe.sync.ModelSection.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random specs, edits by a person, and a failure at a random request or save. After each round, one clean sync must
 * leave every list as declared, plus in merge mode exactly what the person owns, and the next must write nothing.
 */
class WorkspaceSyncPropertyTest {
    private static final int ROUNDS = 6;

    @RegisterExtension
    final WorkspaceScene scene = new WorkspaceScene();

    private final List<Ledger> ledgers = new ArrayList<>();
    private Random random;
    private ManagementPolicy policy;
    private boolean fromManifest;
    private String description;
    private int failures;

    static LongStream seeds() {
        return Seeds.upTo(16);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void convergesAndInMergeModeNeverTouchesWhatItDoesNotOwn(long seed) {
        policy = seed % 4 == 0 ? ManagementPolicy.OWNER : ManagementPolicy.MERGE;
        churn(seed);
    }

    @ParameterizedTest
    @ValueSource(longs = {101, 102, 103, 104})
    void aManifestConvergesOnWhatItListsAndNothingElse(long seed) {
        fromManifest = true;
        churn(seed);
    }

    private void churn(long seed) {
        random = new Random(seed * 7919);
        ModelSection.all(scene).forEach(section -> ledgers.add(new Ledger(section)));
        for (int round = 0; round < ROUNDS; round++) {
            WorkspaceSpec spec = nextSpec();
            for (int attempt = 0; attempt < 2; attempt++) {
                syncBadly(spec);
                spec = random.nextBoolean() ? spec : nextSpec();
            }
            check(spec);
            scene.personSets(Map.of("description", "edited"));
            ledgers.forEach(Ledger::personEdits);
        }
        assertThat(failures).as("syncs that were cut short").isPositive();
    }

    private WorkspaceSpec nextSpec() {
        description = "version " + random.nextInt(3);
        ledgers.forEach(Ledger::redeclare);
        if (fromManifest) {
            Value manifest = WorkspaceScene.manifest("applyMethod: auto\nremoteStateSharing: {allWorkspaces: false}")
                    .with("spec.description", description);
            for (Ledger ledger : ledgers) {
                manifest = ModelManifest.declare(manifest, ledger.section, ledger.declared);
            }
            return WorkspaceSpec.fromManifest(manifest);
        }
        WorkspaceSpec.Builder spec =
                WorkspaceScene.app().autoApply(true).description(description).managementPolicy(policy);
        ledgers.forEach(ledger -> ledger.section.declare().accept(spec, ledger.declared));
        return spec.build();
    }

    private void syncBadly(WorkspaceSpec spec) {
        SyncStore store = scene.store;
        List<Fault> faults = List.of(
                Fault.dropReply(), Fault.dropRequest(), Fault.status(502).afterActing(), Fault.status(403));
        if (random.nextInt(3) == 0) {
            store = new CrashingStore(store, random.nextInt(12));
        } else {
            scene.fake.inject(pick(faults).skipping(random.nextInt(26)));
        }
        try {
            TfeSync.of(scene.tfe).plan(spec, store).apply();
        } catch (WaybillException | CrashingStore.Crash failure) {
            failures++;
        }
        scene.fake.clearFaults();
    }

    private void check(WorkspaceSpec spec) {
        assertThat(scene.step(spec).status()).isEqualTo(SyncStatus.DONE);
        assertThat(scene.writesDuring(() -> scene.step(spec))).isEmpty();
        assertThat(scene.list("/organizations/acme/workspaces")).hasSize(ModelSection.KEYS.size() + 1);
        assertThat(scene.workspace().get("attributes.description").asString()).isEqualTo(description);
        scene.fake.uploadConfiguration(
                scene.id(), FileSet.builder().add("main.tf", "").build());
        scene.personRuns();
        ledgers.forEach(Ledger::check);
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    /** Who owns which key of one list. */
    private final class Ledger {
        private final ModelSection section;
        private final Map<String, String> declared = new TreeMap<>();
        private final Map<String, Member> theirs = new HashMap<>();

        /** The person's members that some spec then declared. A sync that failed may or may not have taken them over. */
        private final Set<String> contested = new HashSet<>();

        Ledger(ModelSection section) {
            this.section = section;
        }

        void redeclare() {
            for (String key : ModelSection.KEYS) {
                int change = random.nextInt(4);
                if (change == 0) {
                    declared.remove(key);
                } else if (change == 1 && !(theirs.containsKey(key) && random.nextBoolean())) {
                    declared.put(key, pick(section.variants()));
                }
                if (declared.containsKey(key) && theirs.remove(key) != null) {
                    contested.add(key);
                }
            }
        }

        void personEdits() {
            String key = pick(ModelSection.KEYS);
            Member existing = section.read().get().get(key);
            if (existing != null) {
                section.remove().accept(key, existing);
                theirs.remove(key);
                contested.remove(key);
            }
            if (existing == null || random.nextBoolean()) {
                String variant = pick(section.variants());
                section.add().accept(key, variant);
                if (declared.containsKey(key)) {
                    contested.add(key);
                } else {
                    theirs.put(key, new Member(section.read().get().get(key).id(), variant));
                }
            }
        }

        void check() {
            Map<String, Member> actual = section.read().get();
            declared.forEach((key, variant) -> assertThat(actual.remove(key))
                    .as("%s %s", section.name(), key)
                    .isNotNull()
                    .extracting(Member::variant)
                    .isEqualTo(variant));
            contested.removeAll(declared.keySet());
            if ((fromManifest ? ModelManifest.policy(section) : policy).equals(ManagementPolicy.OWNER)) {
                theirs.clear();
            } else {
                contested.stream().filter(actual::containsKey).forEach(key -> theirs.put(key, actual.get(key)));
            }
            contested.clear();
            assertThat(actual).as("%s besides %s", section.name(), declared).isEqualTo(theirs);
        }
    }
}

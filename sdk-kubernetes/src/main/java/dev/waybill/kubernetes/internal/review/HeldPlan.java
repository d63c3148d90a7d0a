package dev.waybill.kubernetes.internal.review;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Text;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.review.ReadablePlan.Form;
import java.util.Optional;

/** The plan that an object holds for approval, as a person with rights of their own sees it. */
public final class HeldPlan {
    private static final String PENDING = "status.plan.pending";
    private static final int ATTEMPTS = 5;

    private final Cluster cluster;
    private final ResourceType type;
    private final Value object;
    private final String namespace;
    private final String name;
    private final String id;

    private HeldPlan(Cluster cluster, ResourceType type, Value object) {
        this.cluster = cluster;
        this.type = type;
        this.object = object;
        namespace = object.get("metadata.namespace").asString();
        name = object.get("metadata.name").asString();
        id = object.get(PENDING).asString();
    }

    /** Empty if the object holds no plan. */
    public static Optional<HeldPlan> find(Cluster cluster, ResourceType type, Value object) {
        return object.find(PENDING)
                .filter(id -> !id.asString().isEmpty())
                .map(id -> new HeldPlan(cluster, type, object));
    }

    public String id() {
        return id;
    }

    /** The object that holds it, as it was found. */
    public Value object() {
        return object;
    }

    /** Whether approving it edits that object's spec. */
    public boolean isApprovedInSpec() {
        return ReadablePlan.isKeptFor(object);
    }

    /** With its values, and secrets masked. */
    public String text() {
        Optional<String> text = ReadablePlan.isKeptFor(object)
                ? read(Form.HUMAN).or(() -> read(Form.PRIVATE_TEXT))
                : cluster.find(ResourceType.CONFIG_MAP, namespace, new ApprovalNames(name).plan())
                        .flatMap(shown -> shown.find("data." + ApprovalNames.TEXT_KEY))
                        .map(Value::asString)
                        .filter(shown -> shown.startsWith(id))
                        .map(shown -> shown.substring(shown.indexOf('\n') + 1));
        return text.orElseThrow(
                () -> new WaybillException("The text of %s is not in the cluster. Check that Waybill's".formatted(id)
                        + " controller runs, and the conditions of " + this + "."));
    }

    /** Terraform's JSON plan, with secrets masked. */
    public String json() {
        return Optional.of(Form.JSON)
                .filter(form -> ReadablePlan.isKeptFor(object))
                .flatMap(this::read)
                .orElseThrow(() -> new InvalidInputException(id
                        + " is not stored as JSON. That takes a tf-controller object with storeReadablePlan: json."));
    }

    /**
     * Approves it in the way that its kind has, provided that it is still the one that is held.
     *
     * @param reviewed the id of the plan that the person read
     */
    public void approve(String reviewed) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Optional<Value> written = isApprovedInSpec()
                    ? cluster.replace(
                            type, holding(type, name, PENDING, reviewed).with("spec.approvePlan", reviewed))
                    : answer(reviewed);
            if (written.isPresent()) {
                return;
            }
        }
        throw new WaybillException(this + " keeps changing, so nothing was approved. Try again.");
    }

    private Optional<Value> answer(String reviewed) {
        // The ConfigMap outlives a plan that failed or was refused, and may be a namesake's of another API group.
        holding(type, name, PENDING, reviewed);
        Value action = holding(
                ResourceType.CONFIG_MAP, new ApprovalNames(name).action(), "data." + ApprovalNames.PLAN_KEY, reviewed);
        return cluster.replace(
                ResourceType.CONFIG_MAP, action.with("data." + ApprovalNames.ACTION_KEY, ApprovalNames.APPLY));
    }

    /** An object as it is now, if the field names the plan. */
    private Value holding(ResourceType kind, String objectName, String field, String reviewed) {
        return cluster.find(kind, namespace, objectName)
                .filter(found -> found.find(field).equals(Optional.of(Value.of(reviewed))))
                .orElseThrow(() -> new InvalidInputException(
                        "%s does not hold %s, so nothing was approved.".formatted(this, Text.quote(reviewed))
                                + " Read the plan that it holds now, and give its whole id."));
    }

    private Optional<String> read(Form form) {
        ReadablePlan stored = ReadablePlan.of(form, object);
        return stored.read(id, chunk -> cluster.find(stored.type(), namespace, chunk));
    }

    @Override
    public String toString() {
        return "Terraform " + namespace + "/" + name;
    }
}

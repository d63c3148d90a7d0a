# The three kinds named Terraform. Leave out the first if tofu-controller's own CRD is installed. The others replace
# Terraform-Operator's own, whose status has no room for conditions.
#
# Unknown fields are kept, so that the controller can refuse them by name where pruning would drop them in silence.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: terraforms.infra.contrib.fluxcd.io
spec:
  group: infra.contrib.fluxcd.io
  scope: Namespaced
  names: {kind: Terraform, listKind: TerraformList, plural: terraforms, singular: terraform, shortNames: [tf]}
  versions:
    - name: v1alpha2
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns: &columns
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Pending plan, type: string, jsonPath: .status.plan.pending}
        - {name: Revision, type: string, priority: 1, jsonPath: .status.lastAppliedRevision}
        - {name: Message, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema: &schema
        openAPIV3Schema:
          type: object
          description: A Terraform root from a Flux source, planned at an interval and applied when approved.
          required: [spec]
          properties:
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              required: [interval, sourceRef]
              properties:
                sourceRef:
                  type: object
                  description: The Flux source.
                  required: [kind, name]
                  properties:
                    apiVersion: {type: string}
                    kind: {type: string, enum: [GitRepository, Bucket, OCIRepository]}
                    name: {type: string}
                    namespace: {type: string}
                path: {type: string, description: The root module's directory within the source.}
                workspace: {type: string, description: The CLI workspace.}
                interval: {type: string, description: "The time between checks for drift, such as 10m."}
                retryInterval: {type: string, description: The wait after a failure. 15s if unset.}
                retryStrategy: {type: string, enum: [StaticInterval, ExponentialBackoff]}
                maxRetryInterval: {type: string, description: The longest wait under ExponentialBackoff. 24h if unset.}
                remediation:
                  type: object
                  properties:
                    retries: {type: integer, description: Retries before the object stalls. Negative for no limit.}
                approvePlan:
                  type: string
                  description: auto applies every plan and disable only reports drift. Otherwise the id in status.plan.pending.
                planOnly: {type: boolean, description: Never applies.}
                force: {type: boolean, description: "Applies without approval, even under planOnly."}
                destroy: {type: boolean, description: Makes every plan one to destroy.}
                suspend: {type: boolean, description: "Stops everything, deletion included."}
                disableDriftDetection: {type: boolean, description: Drift is an ordinary plan with or without it.}
                destroyResourcesOnDeletion:
                  type: boolean
                  description: Destroys the resources, without approval, when this object is deleted.
                dependsOn:
                  type: array
                  description: Objects that are applied before this one and deleted after it.
                  items: &reference
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      namespace: {type: string}
                backendConfig:
                  type: object
                  description: Where the state is kept. Without it, in the Secret tfstate-WORKSPACE-NAME.
                  properties:
                    customConfiguration: {type: string, description: A bare backend block.}
                    disable: {type: boolean, description: Uses the module's own backend.}
                    secretSuffix: {type: string}
                    inClusterConfig: {type: boolean}
                    configPath: {type: string}
                    labels: &textMap {type: object, additionalProperties: {type: string}}
                backendConfigsFrom:
                  type: array
                  description: Secrets and ConfigMaps whose keys complete the backend.
                  items:
                    type: object
                    required: [kind, name]
                    properties:
                      kind: &objectKind {type: string, enum: [Secret, ConfigMap]}
                      name: {type: string}
                      keys: &texts {type: array, items: {type: string}}
                      optional: {type: boolean}
                cloud:
                  type: object
                  description: Keeps the state in a workspace of HCP Terraform or Terraform Enterprise.
                  required: [organization, workspaces]
                  properties:
                    hostname: {type: string}
                    organization: {type: string}
                    token: {type: string}
                    workspaces:
                      type: object
                      properties:
                        name: {type: string}
                        tags: *texts
                cliConfigSecretRef: *reference
                tfstate:
                  type: object
                  properties:
                    forceUnlock: {type: string, description: yes removes the lock whose id is lockIdentifier.}
                    lockIdentifier: {type: string}
                    lockTimeout: {type: string}
                vars:
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      value: {x-kubernetes-preserve-unknown-fields: true}
                      valueFrom: &open {type: object, x-kubernetes-preserve-unknown-fields: true}
                varsFrom:
                  type: array
                  description: Secrets and ConfigMaps whose keys become variables. They win over vars.
                  items:
                    type: object
                    required: [kind, name]
                    properties:
                      kind: *objectKind
                      name: {type: string}
                      varsKeys: *texts
                      optional: {type: boolean}
                values: {x-kubernetes-preserve-unknown-fields: true, description: The variable named values.}
                readInputsFromSecrets:
                  type: array
                  items:
                    type: object
                    required: [name, as]
                    properties:
                      name: {type: string}
                      as: {type: string}
                tfVarsFiles: *texts
                targets: *texts
                parallelism: {type: integer, minimum: 0}
                upgradeOnInit: {type: boolean}
                runnerPodTemplate: *open
                writeOutputsToSecret:
                  type: object
                  description: The Secret that receives the outputs, sensitive ones included.
                  required: [name]
                  properties:
                    name: {type: string}
                    outputs: *texts
                    labels: *textMap
                    annotations: *textMap
            status:
              type: object
              properties:
                observedGeneration: {type: integer, format: int64}
                lastAttemptedRevision: {type: string}
                lastPlannedRevision: {type: string}
                lastAppliedRevision: {type: string, description: The revision at which the state last matched.}
                lastPlanAt: {type: string, format: date-time}
                lastDriftDetectedAt: {type: string, format: date-time}
                lastHandledReconcileAt: {type: string}
                reconciliationFailures: {type: integer, format: int64}
                availableOutputs: {type: array, items: {type: string}}
                plan:
                  type: object
                  properties:
                    pending: {type: string, description: The id of the plan that awaits approval.}
                    lastApplied: {type: string}
                    isDestroyPlan: {type: boolean}
                lock:
                  type: object
                  properties:
                    pending: {type: string, description: The id of someone else's lock on the state.}
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status, reason, lastTransitionTime]
                    properties:
                      type: {type: string}
                      status: {type: string, enum: ["True", "False", Unknown]}
                      reason: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer, format: int64}
                      lastTransitionTime: {type: string, format: date-time}
    - name: v1alpha1
      served: true
      storage: false
      subresources: {status: {}}
      additionalPrinterColumns: *columns
      schema: *schema
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: terraforms.tf.isaaguilar.com
spec:
  group: tf.isaaguilar.com
  scope: Namespaced
  names: {kind: Terraform, listKind: TerraformList, plural: terraforms, singular: terraform, shortNames: [tfo]}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns: &operatorColumns
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Pending plan, type: string, jsonPath: .status.plan.pending}
        - {name: Revision, type: string, priority: 1, jsonPath: .status.lastAppliedRevision}
        - {name: Message, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema: &operatorSchema
        openAPIV3Schema:
          type: object
          description: A Terraform module from Git, run when this object changes and destroyed when it is deleted.
          required: [spec]
          properties:
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                terraformModule:
                  x-kubernetes-preserve-unknown-fields: true
                  description: "[git::]URL[//DIRECTORY][?ref=REF], or an object with address, source, inline or configMapSelector."
                terraformVersion: {type: string, description: Must match the controller's program or be mapped to one.}
                customBackend: {type: string, description: A file with a terraform block that holds the backend.}
                credentials:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      secretNameRef:
                        type: object
                        description: A Secret of this namespace. Each key becomes an environment variable.
                        required: [name]
                        properties:
                          name: {type: string}
                          namespace: {type: string}
                          key: {type: string}
                env:
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      value: {type: string}
                      valueFrom: {type: object, x-kubernetes-preserve-unknown-fields: true}
                applyOnCreate: {type: boolean, description: Applies a plan that starts from an empty state without approval.}
                applyOnUpdate: {type: boolean, description: Applies later plans without approval.}
                applyOnDelete: {type: boolean, description: Destroys without approval. If false the deletion waits for one.}
                ignoreDelete: {type: boolean, description: Keeps the resources when this object is deleted.}
                reconcile:
                  type: object
                  properties:
                    enable: {type: boolean}
                    syncPeriod: {type: integer, description: Minutes between checks for drift. 60 if unset.}
            status:
              type: object
              # Terraform-Operator's own fields, such as lastCompletedGeneration, show that it has run an object.
              x-kubernetes-preserve-unknown-fields: true
              properties:
                outputs: {type: object, additionalProperties: {type: string}, description: Set by writeOutputsToStatus.}
                lastGeneration: {type: integer, format: int64, description: Left by Terraform-Operator if it ran this object.}
                observedGeneration: {type: integer, format: int64}
                lastAttemptedRevision: {type: string}
                lastPlannedRevision: {type: string}
                lastAppliedRevision: {type: string, description: The revision at which the state last matched.}
                lastDriftDetectedAt: {type: string, format: date-time}
                lastHandledReconcileAt: {type: string}
                reconciliationFailures: {type: integer, format: int64}
                availableOutputs: {type: array, items: {type: string}}
                plan:
                  type: object
                  properties:
                    pending: {type: string, description: The id of the plan that awaits approval.}
                    lastApplied: {type: string}
                    isDestroyPlan: {type: boolean}
                lock:
                  type: object
                  properties:
                    pending: {type: string, description: The id of someone else's lock on the state.}
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status, reason, lastTransitionTime]
                    properties:
                      type: {type: string}
                      status: {type: string, enum: ["True", "False", Unknown]}
                      reason: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer, format: int64}
                      lastTransitionTime: {type: string, format: date-time}
    # The same objects, unconverted. The controller tells the forms of the spec apart by terraformModule.
    - name: v1alpha2
      served: true
      storage: false
      subresources: {status: {}}
      additionalPrinterColumns: *operatorColumns
      schema: *operatorSchema
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: terraforms.tf.galleybytes.com
spec:
  group: tf.galleybytes.com
  scope: Namespaced
  names: {kind: Terraform, listKind: TerraformList, plural: terraforms, singular: terraform, shortNames: [tfg]}
  versions:
    - name: v1beta1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Pending plan, type: string, jsonPath: .status.plan.pending}
        - {name: Revision, type: string, priority: 1, jsonPath: .status.lastAppliedRevision}
        - {name: Message, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          type: object
          description: A Terraform module, applied when this object changes and destroyed when it is deleted.
          required: [spec]
          properties:
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              required: [terraformModule]
              properties:
                terraformModule:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    inline: {type: string, description: The module's text.}
                    configMapSelector: {type: object, x-kubernetes-preserve-unknown-fields: true}
                    source: {type: string, description: "[git::]URL[//DIRECTORY][?ref=REF]. The ref is master if unset."}
                terraformVersion: {type: string, description: "The program's version, or the tag of images.terraform."}
                backend: {type: string, description: A file with a terraform block that holds the backend.}
                requireApproval: {type: boolean, description: Holds every plan until it is approved.}
                ignoreDelete: {type: boolean, description: Keeps the resources when this object is deleted.}
                serviceAccount: {type: string, description: The account of its Jobs.}
                outputsSecret: {type: string, description: "The Secret that receives the outputs, sensitive ones included."}
                writeOutputsToStatus: {type: boolean, description: Puts the outputs that are not sensitive in status.outputs.}
            status:
              type: object
              # Terraform-Operator's own fields, such as lastCompletedGeneration, show that it has run an object.
              x-kubernetes-preserve-unknown-fields: true
              properties:
                outputs: {type: object, additionalProperties: {type: string}, description: Set by writeOutputsToStatus.}
                observedGeneration: {type: integer, format: int64}
                lastAttemptedRevision: {type: string}
                lastPlannedRevision: {type: string}
                lastAppliedRevision: {type: string, description: The revision at which the state last matched.}
                lastDriftDetectedAt: {type: string, format: date-time}
                lastHandledReconcileAt: {type: string}
                reconciliationFailures: {type: integer, format: int64}
                availableOutputs: {type: array, items: {type: string}}
                plan:
                  type: object
                  properties:
                    pending: {type: string, description: The id of the plan that awaits approval.}
                    lastApplied: {type: string}
                    isDestroyPlan: {type: boolean}
                lock:
                  type: object
                  properties:
                    pending: {type: string, description: The id of someone else's lock on the state.}
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status, reason, lastTransitionTime]
                    properties:
                      type: {type: string}
                      status: {type: string, enum: ["True", "False", Unknown]}
                      reason: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer, format: int64}
                      lastTransitionTime: {type: string, format: date-time}

apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: modules.app.terraform.io
spec:
  group: app.terraform.io
  scope: Namespaced
  names: {kind: Module, listKind: ModuleList, plural: modules, singular: module}
  versions:
    - name: v1alpha2
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Workspace ID, type: string, jsonPath: .status.workspaceID}
        - {name: Run, type: string, jsonPath: .status.run.status}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          description: A Terraform module, applied in an existing workspace in place of that workspace's configuration.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [organization, token, module, workspace]
              properties:
                organization: {type: string}
                token:
                  description: The API token, in a Secret of this namespace.
                  type: object
                  required: [secretKeyRef]
                  properties:
                    secretKeyRef:
                      type: object
                      required: [name, key]
                      properties:
                        name: {type: string}
                        key: {type: string}
                        optional: {type: boolean}
                module:
                  type: object
                  required: [source]
                  properties:
                    source: {type: string}
                    version: {type: string}
                workspace:
                  description: By id or by name.
                  type: object
                  properties: {id: {type: string}, name: {type: string}}
                name:
                  description: The label of the module block, "this" by default. Changing it replaces every resource.
                  type: string
                variables:
                  description: The workspace's variables to pass to the module.
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                outputs:
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      sensitive: {type: boolean}
                restartedAt:
                  description: Any new text starts another run.
                  type: string
                deletionPolicy:
                  description: With destroy, deleting this object destroys everything in the workspace's state.
                  type: string
                  enum: [retain, destroy]
                destroyOnDeletion:
                  description: An older spelling of the deletion policy destroy.
                  type: boolean
            status:
              description: Other fields are kept, so that nothing is lost in a move from HashiCorp's operator.
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                observedGeneration: {type: integer}
                conditions:
                  type: array
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type: {type: string}
                      status: {type: string}
                      reason: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer}
                      lastTransitionTime: {type: string, format: date-time}
                workspaceID: {type: string}
                run:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    id: {type: string}
                    status: {type: string}
                output:
                  type: object
                  properties:
                    runID: {type: string}
                destroyRunID: {type: string}
